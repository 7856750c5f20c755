package io.skewbench.diagnosis.hotkeys;

import java.util.function.LongPredicate;
import org.apache.commons.statistics.distribution.BetaDistribution;

/**
 * Bounds on a key's rows from its count in a row-by-row sample, by inverting the binomial tails.
 *
 * <p>The keys at the top of a sample are partly the lucky ones, so an interval for one key alone
 * would mislead. Each key is instead allowed to miss with a chance of 5% times its share of the
 * table. Shares add up to one, so the bounds of all keys hold together with 95% confidence.
 */
record SampleBounds(long rows, double fraction) {
  private static final double MISS = 0.05;

  long low(long sampled) {
    if (fraction == 1 || sampled == 0) {
      return sampled;
    }
    return first(sampled, expected(sampled), n -> atLeast(sampled, n) > allowance(n));
  }

  long high(long sampled) {
    if (fraction == 1) {
      return Math.min(rows, sampled);
    }
    return first(expected(sampled), rows, n -> atMost(sampled, n + 1) <= allowance(n + 1));
  }

  private long expected(long sampled) {
    return Math.min(rows, (long) (sampled / fraction));
  }

  private double allowance(long keyRows) {
    return MISS / 2 * keyRows / rows;
  }

  private double atLeast(long sampled, long keyRows) {
    return BetaDistribution.of((double) sampled, keyRows - sampled + 1.0)
        .cumulativeProbability(fraction);
  }

  private double atMost(long sampled, long keyRows) {
    return BetaDistribution.of(sampled + 1.0, (double) (keyRows - sampled))
        .survivalProbability(fraction);
  }

  /** The first number from which the test holds, or {@code to}. */
  private static long first(long from, long to, LongPredicate test) {
    long low = from;
    long high = to;
    while (low < high) {
      long middle = low + (high - low) / 2;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
