package io.skewbench.core.metrics;

/**
 * A metric that one suite brings. Declare it as a static constant of the suite's class, and it is
 * stored, summarised and compared like skewbench's own.
 */
public record OwnMetric(String id, String label, Unit unit, boolean higherIsBetter)
    implements MetricSpec {
  /** JMH's files have no place for a direction, so it travels at the end of the unit. */
  public static final String HIGHER_IS_BETTER = " (higher is better)";

  public static OwnMetric lowerIsBetter(String id, String label, Unit unit) {
    return new OwnMetric(id, label, unit, false);
  }

  public static OwnMetric higherIsBetter(String id, String label, Unit unit) {
    return new OwnMetric(id, label, unit, true);
  }

  @Override
  public String jmhUnit() {
    return unit.symbol() + (higherIsBetter ? HIGHER_IS_BETTER : "");
  }
}
