package io.skewbench.core.metrics;

import java.util.List;

/** The sizes of cluster onto which every traced round is projected, beside the run's own. */
public final class SlotCounts {
  public static final List<Integer> ALL = List.of(2, 4, 8, 16, 32, 64, 128, 256);

  private SlotCounts() {}

  /** A run stores it among its samples. JMH's files have only {@link Metric#PROJECTED_TIME}. */
  public static MetricSpec projectedTime(int slots) {
    return OwnMetric.lowerIsBetter(
        Metric.PROJECTED_TIME.id() + "." + slots, "projected, " + slots + " slots", Unit.MILLIS);
  }
}
