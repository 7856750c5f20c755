package io.skewbench.verdict.sweep;

import java.util.Arrays;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * A randomised block design: each fork measures every variant, so whatever makes a whole fork fast
 * or slow cancels. The noise is pooled over the variants, since three forks of one pair have only
 * two degrees of freedom.
 */
public final class Blocks {
  /** The chance that any interval of a suite and metric misses. Two verdicts share a suite's 5%. */
  public static final double ALPHA = 0.025;

  private final double[][] logs;
  private final int forks;

  /** Takes each variant's mean log value in each fork, the baseline's first. */
  public Blocks(double[][] logs) {
    this.logs = logs;
    this.forks = logs[0].length;
  }

  /** The variant against the baseline, as one of so many comparisons that share {@code alpha}. */
  public Effect effect(int variant, double alpha, int comparisons, boolean higherIsBetter) {
    double difference = mean(logs[variant]) - mean(logs[0]);
    double halfWidth = Double.NaN;
    if (forks > 1) {
      int freedom = (forks - 1) * (logs.length - 1);
      double t = TDistribution.of(freedom).inverseSurvivalProbability(alpha / comparisons / 2);
      halfWidth = t * Math.sqrt(2 * residualSquares() / freedom / forks);
    }
    return Effect.of(
        Math.exp(difference),
        Math.exp(difference - halfWidth),
        Math.exp(difference + halfWidth),
        higherIsBetter);
  }

  private double residualSquares() {
    double[] variantMeans = Arrays.stream(logs).mapToDouble(Blocks::mean).toArray();
    double grandMean = mean(variantMeans);
    double squares = 0;
    for (int fork = 0; fork < forks; fork++) {
      int block = fork;
      double forkMean = mean(Arrays.stream(logs).mapToDouble(variant -> variant[block]).toArray());
      for (int variant = 0; variant < logs.length; variant++) {
        squares += Math.pow(logs[variant][fork] - variantMeans[variant] - forkMean + grandMean, 2);
      }
    }
    return squares;
  }

  private static double mean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }
}
