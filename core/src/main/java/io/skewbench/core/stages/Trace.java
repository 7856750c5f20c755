package io.skewbench.core.stages;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.skewbench.core.metrics.Metric;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * The stages of one timed job.
 *
 * @param focus the id of the stage that the suite is about
 * @param cpuMillis the processor time of the one JVM that ran it all; 0 if that is unknown
 */
public record Trace(
    List<Stage> stages, int focus, @JsonInclude(JsonInclude.Include.NON_DEFAULT) long cpuMillis) {
  public Trace(List<Stage> stages, int focus) {
    this(stages, focus, 0);
  }

  public Stage focusStage() {
    return stages.stream()
        .filter(stage -> stage.id() == focus)
        .reduce((earlier, later) -> later)
        .orElseThrow();
  }

  public long total(ToLongFunction<Task> quantity) {
    return stages.stream().mapToLong(stage -> stage.total(quantity)).sum();
  }

  /** The secondary metrics that tasks alone give. */
  public Map<Metric, Double> metrics(double wallMillis, int slots) {
    StageSummary summary = StageSummary.of(focusStage());
    Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
    metrics.put(Metric.PROJECTED_TIME, Projection.millis(this, wallMillis, slots));
    metrics.put(Metric.SHUFFLE_WRITE_TIME, total(Task::writeNanos) / 1e6);
    metrics.put(Metric.SHUFFLE_WRITE_BYTES, (double) total(Task::writeBytes));
    metrics.put(Metric.SPILL_BYTES, (double) total(Task::spillBytes));
    metrics.put(Metric.TASK_COUNT, (double) summary.taskMillis().count());
    metrics.put(Metric.TASK_TIME_P50, (double) summary.taskMillis().median());
    metrics.put(Metric.TASK_TIME_P99, (double) summary.taskMillis().percentile(99));
    metrics.put(Metric.TASK_TIME_MAX, (double) summary.taskMillis().max());
    metrics.put(Metric.TASK_READ_P50, (double) summary.readBytes().median());
    metrics.put(Metric.TASK_READ_MAX, (double) summary.readBytes().max());
    return metrics;
  }
}
