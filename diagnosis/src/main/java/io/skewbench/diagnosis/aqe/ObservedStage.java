package io.skewbench.diagnosis.aqe;

import io.skewbench.core.stages.Stage;
import java.util.Map;
import java.util.Set;

/**
 * A stage with what ties it to a plan.
 *
 * @param metricIds the accumulators that its tasks updated: the keys of {@code
 *     StageInfo.accumulables}. With none, the stage is taken to run the plan's only join.
 * @param bytesRead for each metric that {@link #countsBytesRead}, every task's update, in the order
 *     of the stage's tasks. It tells the sides of a join apart; with none, they are told apart by
 *     what their mappers wrote, where that is enough.
 */
public record ObservedStage(Stage stage, Set<Long> metricIds, Map<Long, long[]> bytesRead) {

  public ObservedStage(Stage stage, Set<Long> metricIds) {
    this(stage, metricIds, Map.of());
  }

  /** Whether a SQL metric of this name counts the bytes read from one shuffle. */
  public static boolean countsBytesRead(String metricName) {
    return metricName.equals("local bytes read") || metricName.equals("remote bytes read");
  }
}
