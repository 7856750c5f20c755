package io.skewbench.core.metrics;

/** What a number measures: one of skewbench's {@link Metric}s, or a suite's {@link OwnMetric}. */
public sealed interface MetricSpec permits Metric, OwnMetric {
  /** The name in files. */
  String id();

  /** The name in tables and sentences. */
  String label();

  Unit unit();

  boolean higherIsBetter();

  /** The unit in JMH's files. */
  default String jmhUnit() {
    return unit().symbol();
  }
}
