package io.skewbench.verdict.compare;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Variance;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * How far HEAD's forks lie above BASE's, on the logarithmic scale: Welch's method, with each side's
 * variance drawn toward a typical one.
 *
 * @param alarmMargin what chance alone could add, at the level for declaring a change
 * @param missMargin what chance alone could hide, at the level for ruling one out
 * @param variance of the difference between one fork of each side
 */
record Shift(double estimate, double alarmMargin, double missMargin, double variance) {
  /** Misses do not add up over a suite as false alarms do, so this level is not corrected. */
  private static final double MISS_RATE = 0.01;

  /** However many benchmarks there are, a single fork that is this much slower fails. */
  private static final double ALWAYS_CLEAR = Math.log(2.3);

  private static final double MOST_PRIOR_FREEDOM = 2;
  private static final int NORMAL = 1000;
  private static final int MOST_FORKS_SUGGESTED = 1000;
  private static final Map<Level, Double> QUANTILES = new ConcurrentHashMap<>();

  private record Level(double tail, long freedom) {}

  /** A side's variance between forks. */
  private record Scatter(int forks, double variance, double freedom) {
    static Scatter of(double[] logs, double typical, double cautious) {
      if (logs.length == 1) {
        return new Scatter(1, cautious * cautious, NORMAL);
      }
      double own = logs.length - 1.0;
      double prior = Math.min(MOST_PRIOR_FREEDOM, own / 2);
      double squares = own * Variance.of(logs).getAsDouble() + prior * typical * typical;
      return new Scatter(logs.length, squares / (own + prior), own + prior);
    }

    double ofMean() {
      return variance / forks;
    }
  }

  /** The one-sided false-alarm rate is {@code alpha}. Each side needs at least one fork. */
  static Shift of(double[] base, double[] head, Noise noise, double alpha, boolean paired) {
    double estimate = mean(head) - mean(base);
    Scatter before = Scatter.of(base, noise.typical(), noise.cautious());
    Scatter after = Scatter.of(head, noise.typical(), noise.cautious());
    double ofEstimate = before.ofMean() + after.ofMean();
    double freedom =
        ofEstimate
            * ofEstimate
            / (Math.pow(before.ofMean(), 2) / before.freedom()
                + Math.pow(after.ofMean(), 2) / after.freedom());
    Shift shift = of(estimate, ofEstimate, freedom, alpha, before.variance() + after.variance());
    if (paired && base.length == head.length && base.length > 1) {
      // Pairing removes drift but halves the degrees of freedom, so it pays only if there is drift.
      double[] differences =
          IntStream.range(0, base.length).mapToDouble(i -> head[i] - base[i]).toArray();
      Scatter pairs = Scatter.of(differences, Math.sqrt(2) * noise.typical(), noise.cautious());
      Shift withinPairs = of(estimate, pairs.ofMean(), pairs.freedom(), alpha, pairs.variance());
      shift = withinPairs.alarmMargin < shift.alarmMargin ? withinPairs : shift;
    }
    double assumed = Math.pow(noise.cautious(), 2);
    if (Math.max(before.variance(), after.variance()) > assumed) {
      return shift;
    }
    // Forks that are calmer than a single one is assumed to be must not say less than it would.
    Shift single = of(estimate, 2 * assumed, NORMAL, alpha, 2 * assumed);
    return new Shift(
        estimate,
        Math.min(shift.alarmMargin, Math.min(single.alarmMargin, ALWAYS_CLEAR)),
        Math.min(shift.missMargin, single.missMargin),
        shift.variance);
  }

  private static Shift of(
      double estimate, double ofEstimate, double freedom, double alpha, double variance) {
    double error = Math.sqrt(ofEstimate);
    return new Shift(
        estimate, error * quantile(alpha, freedom), error * quantile(MISS_RATE, freedom), variance);
  }

  double low() {
    return estimate - alarmMargin;
  }

  double high() {
    return estimate + missMargin;
  }

  Verdict verdict(Policy policy) {
    if (Math.abs(estimate) > Math.max(alarmMargin, Math.log1p(policy.threshold()))) {
      return estimate > 0 ? Verdict.REGRESSION : Verdict.IMPROVEMENT;
    }
    return high() < Math.log1p(policy.detect()) ? Verdict.UNCHANGED : Verdict.INCONCLUSIVE;
  }

  /** The forks a side that would show or rule out a slowdown, if estimate and variance held. */
  int forksToSettle(Policy policy, double alpha) {
    double toShow =
        estimate > Math.log1p(policy.threshold()) ? forks(alpha, estimate) : MOST_FORKS_SUGGESTED;
    double room = Math.log1p(policy.detect()) - estimate;
    double toRuleOut = room > 0 ? forks(MISS_RATE, room) : MOST_FORKS_SUGGESTED;
    return (int) Math.ceil(Math.min(MOST_FORKS_SUGGESTED, Math.min(toShow, toRuleOut)));
  }

  /** The normal sample size, with Guenther's allowance for an estimated variance. */
  private double forks(double tail, double gap) {
    return Math.pow(quantile(tail, NORMAL), 2) * (variance / (gap * gap) + 0.25);
  }

  private static double quantile(double tail, double freedom) {
    return QUANTILES.computeIfAbsent(
        new Level(tail, Math.min(NORMAL, Math.round(freedom))),
        level ->
            level.freedom() == NORMAL
                ? NormalDistribution.of(0, 1).inverseSurvivalProbability(tail)
                : TDistribution.of((double) level.freedom()).inverseSurvivalProbability(tail));
  }

  private static double mean(double[] values) {
    return DoubleStream.of(values).average().orElseThrow();
  }
}
