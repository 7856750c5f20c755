package io.skewbench.diagnosis.eventlog;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.skewbench.core.stages.Task;
import io.skewbench.diagnosis.aqe.PlanNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The events that a diagnosis needs. What an old Spark leaves out is zero or empty. */
sealed interface Event {

  record LogStart(@JsonProperty("Spark Version") String version) implements Event {}

  record Environment(
      @JsonProperty("Spark Properties") Map<String, String> spark,
      @JsonProperty("Hadoop Properties") Map<String, String> hadoop,
      @JsonProperty("System Properties") Map<String, String> system)
      implements Event {}

  record ApplicationStart(
      @JsonProperty("App Name") String name, @JsonProperty("Timestamp") long millis)
      implements Event {}

  record ApplicationEnd(@JsonProperty("Timestamp") long millis) implements Event {}

  /** An executor came or, without info, went. */
  record ExecutorChange(
      @JsonProperty("Executor ID") String id,
      @JsonProperty("Executor Info") @Nullable ExecutorInfo info)
      implements Event {}

  record JobStart(
      @JsonProperty("Job ID") long id,
      @JsonProperty("Stage IDs") List<Integer> stageIds,
      @JsonProperty("Properties") Map<String, String> properties)
      implements Event {}

  record JobEnd(@JsonProperty("Job ID") long id) implements Event {}

  /** A stage was submitted or completed. */
  record StageChange(@JsonProperty(value = "Stage Info", required = true) StageInfo info)
      implements Event {}

  /** A query started, or AQE changed its plan. */
  record Planned(
      long executionId, @Nullable PlanNode sparkPlanInfo, Map<String, String> modifiedConfigs)
      implements Event {}

  record QueryEnd(long executionId) implements Event {}

  /**
   * An attempt at a task ended.
   *
   * @param metricIds the accumulators that it updated
   * @param reads its updates of the metrics that count one shuffle's bytes
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared; boxing the ids would slow each task.
  record TaskEnd(
      int stageId,
      int attempt,
      String reason,
      boolean speculative,
      Task task,
      TaskDetail detail,
      long[] metricIds,
      List<Read> reads)
      implements Event {}

  record Read(long metricId, long bytes) {}

  record ExecutorInfo(@JsonProperty("Total Cores") int cores) {}

  record Accumulable(@JsonProperty("ID") long id) {}

  record StageInfo(
      @JsonProperty(value = "Stage ID", required = true) int id,
      @JsonProperty("Stage Attempt ID") int attempt,
      @JsonProperty("Stage Name") String name,
      @JsonProperty("Number of Tasks") int tasks,
      @JsonProperty("Submission Time") long submittedMillis,
      @JsonProperty("Completion Time") long completedMillis,
      @JsonProperty("Failure Reason") String failure,
      @JsonProperty("Accumulables") List<Accumulable> accumulables) {}
}
