package io.skewbench.verdict.compare;

/** What is assumed of the spread between forks, as deviations of the logarithm. */
enum Noise {
  /** Typical is the median of public JMH benchmarks; cautious is beyond 95% of them. */
  TIMING(0.025, 0.18),
  /** Counts and sizes, which repeat almost exactly. */
  COUNT(0.005, 0.01);

  private final double typical;
  private final double cautious;

  Noise(double typical, double cautious) {
    this.typical = typical;
    this.cautious = cautious;
  }

  /** What a measured spread is drawn toward, since a few forks can agree by luck. */
  double typical() {
    return typical;
  }

  /** What stands in for the spread of a single fork. */
  double cautious() {
    return cautious;
  }
}
