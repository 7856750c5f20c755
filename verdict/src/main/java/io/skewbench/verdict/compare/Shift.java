package io.skewbench.verdict.compare;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Variance;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * How far HEAD's forks lie above BASE's, on the logarithmic scale. Raising a fork of HEAD never
 * lowers the estimate or either bound, so a slower HEAD never gets a milder verdict.
 */
final class Shift {
  /** Misses do not add up over a suite as false alarms do, so this level is not corrected. */
  private static final double MISS_RATE = 0.01;

  /** Taking the best of all caps errs more often than one test, so each is held to this share. */
  private static final double LEVEL_OF_A_CAP = 0.4;

  /** However many benchmarks there are, a single fork that is this much slower fails. */
  private static final double ALWAYS_CLEAR = Math.log(2.3);

  private static final double MOST_PRIOR_FREEDOM = 2;
  private static final int NORMAL = 1000;
  private static final int MOST_FORKS_SUGGESTED = 1000;
  private static final Map<Level, Double> QUANTILES = new ConcurrentHashMap<>();

  private record Level(double tail, long freedom) {}

  private final double[] base;
  private final double[] head;
  private final Noise noise;
  private final boolean paired;

  /** Each side needs a fork. {@code paired} says that fork i of each side ran back to back. */
  Shift(double[] base, double[] head, Noise noise, boolean paired) {
    this.base = base;
    this.head = head;
    this.noise = noise;
    this.paired = paired && base.length == head.length && base.length > 1;
  }

  double estimate() {
    return mean(head) - mean(base);
  }

  /** What chance alone puts above the true shift at the rate {@code alpha}. */
  double low(double alpha) {
    Scatter before = scatter(base);
    Scatter after = scatter(head);
    double level = LEVEL_OF_A_CAP * alpha;
    double apart = after.low(before.ofMean(), quantile(level, before.freedomWith(after)));
    double low = Math.max(apart - mean(base), gap(alpha));
    if (!paired) {
      return low;
    }
    // Pairing removes drift but halves the degrees of freedom, so it pays only if there is drift.
    double[] differences =
        IntStream.range(0, base.length).mapToDouble(i -> head[i] - base[i]).toArray();
    Scatter pairs = new Scatter(differences, Math.sqrt(2) * noise.typical());
    return Math.max(low, pairs.low(0, quantile(level, pairs.freedom())));
  }

  /** The largest shift that chance could have hidden. */
  double high() {
    return -mirrored().low(MISS_RATE);
  }

  Verdict verdict(Policy policy, double alpha) {
    if (Math.abs(estimate()) > Math.log1p(policy.threshold())) {
      if (estimate() > 0 ? low(alpha) > 0 : mirrored().low(alpha) > 0) {
        return estimate() > 0 ? Verdict.REGRESSION : Verdict.IMPROVEMENT;
      }
    }
    return high() < Math.log1p(policy.detect()) ? Verdict.UNCHANGED : Verdict.INCONCLUSIVE;
  }

  /** The forks a side that would show or rule out a slowdown, if estimate and variance held. */
  int forksToSettle(Policy policy, double alpha) {
    double toShow =
        estimate() > Math.log1p(policy.threshold())
            ? forks(alpha, estimate())
            : MOST_FORKS_SUGGESTED;
    double room = Math.log1p(policy.detect()) - estimate();
    double toRuleOut = room > 0 ? forks(MISS_RATE, room) : MOST_FORKS_SUGGESTED;
    return (int) Math.ceil(Math.min(MOST_FORKS_SUGGESTED, Math.min(toShow, toRuleOut)));
  }

  /** The normal sample size, with Guenther's allowance for an estimated variance. */
  private double forks(double tail, double gap) {
    double variance = scatter(base).variance() + scatter(head).variance();
    return Math.pow(quantile(LEVEL_OF_A_CAP * tail, NORMAL), 2) * (variance / (gap * gap) + 0.25);
  }

  /** How far HEAD's fastest fork lies above BASE's slowest, less what very noisy forks could. */
  private double gap(double alpha) {
    double ofOneFork =
        Math.min(ALWAYS_CLEAR, quantile(alpha, NORMAL) * Math.sqrt(2) * noise.cautious());
    return DoubleStream.of(head).min().orElseThrow()
        - DoubleStream.of(base).max().orElseThrow()
        - ofOneFork * Math.sqrt((1.0 / base.length + 1.0 / head.length) / 2);
  }

  private Shift mirrored() {
    return new Shift(negated(base), negated(head), noise, paired);
  }

  private Scatter scatter(double[] forks) {
    return new Scatter(forks, forks.length == 1 ? noise.cautious() : noise.typical());
  }

  /** Forks whose variance is drawn toward an assumed deviation, since a few can agree by luck. */
  private static final class Scatter {
    private final double[] sorted;
    private final double assumed;
    private final double weight;

    Scatter(double[] forks, double deviation) {
      sorted = forks.clone();
      Arrays.sort(sorted);
      assumed = deviation * deviation;
      weight = forks.length == 1 ? NORMAL : Math.min(MOST_PRIOR_FREEDOM, (forks.length - 1) / 2.0);
    }

    double freedom() {
      return sorted.length - 1 + weight;
    }

    /**
     * Satterthwaite's, from the assumed variances: measured ones would let a slow fork lower it.
     */
    double freedomWith(Scatter other) {
      double mine = assumed / sorted.length;
      double theirs = other.assumed / other.sorted.length;
      return Math.pow(mine + theirs, 2)
          / (mine * mine / freedom() + theirs * theirs / other.freedom());
    }

    double variance() {
      return ((sorted.length - 1) * Variance.of(sorted).getAsDouble() + weight * assumed)
          / freedom();
    }

    double ofMean() {
      return variance() / sorted.length;
    }

    /**
     * The highest t bound on the mean that any forks no slower than these would give. Those are
     * these with the slowest cut down to a cap, and between two neighbours the best cap has a
     * closed form.
     *
     * @param elsewhere the variance that the other side adds
     */
    double low(double elsewhere, double t) {
      double forks = sorted.length;
      double best = Double.NEGATIVE_INFINITY;
      double mean = 0;
      double squares = weight * assumed;
      for (int kept = 1; kept <= sorted.length; kept++) {
        double last = sorted[kept - 1];
        squares += Math.pow(last - mean, 2) * (kept - 1) / kept;
        mean += (last - mean) / kept;
        double capped = 1 - kept / forks;
        double fixed = elsewhere + squares / (freedom() * forks);
        double growth = kept * capped / (freedom() * forks);
        double room = growth * (t * t * growth - capped * capped);
        double peak = room > 0 ? capped * Math.sqrt(fixed / room) : Double.POSITIVE_INFINITY;
        double next = sorted[Math.min(kept, sorted.length - 1)];
        double cap = Math.max(last - mean, Math.min(next - mean, peak));
        best = Math.max(best, mean + capped * cap - t * Math.sqrt(fixed + growth * cap * cap));
      }
      return best;
    }
  }

  private static double quantile(double tail, double freedom) {
    return QUANTILES.computeIfAbsent(
        new Level(tail, Math.min(NORMAL, Math.round(freedom))),
        level ->
            level.freedom() == NORMAL
                ? NormalDistribution.of(0, 1).inverseSurvivalProbability(tail)
                : TDistribution.of((double) level.freedom()).inverseSurvivalProbability(tail));
  }

  private static double[] negated(double[] values) {
    return DoubleStream.of(values).map(value -> -value).toArray();
  }

  private static double mean(double[] values) {
    return DoubleStream.of(values).average().orElseThrow();
  }
}
