package io.skewbench.diagnosis.eventlog;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.skewbench.core.stages.StageState;
import io.skewbench.core.stages.Task;
import io.skewbench.diagnosis.plans.PlanNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The events that a diagnosis needs. What an old Spark leaves out is zero or empty. */
sealed interface Event {

  record LogStart(@JsonProperty("Spark Version") String version) implements Event {}

  record Environment(
      @JsonProperty("Spark Properties") Map<String, String> spark,
      @JsonProperty("Hadoop Properties") Map<String, String> hadoop,
      @JsonProperty("System Properties") Map<String, String> system,
      @JsonProperty("JVM Information") Map<String, String> jvm)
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
      @JsonProperty("Submission Time") long millis,
      @JsonProperty("Stage IDs") List<Integer> stageIds,
      @JsonProperty("Stage Infos") List<StageInfo> stages,
      @JsonProperty("Properties") Map<String, String> properties)
      implements Event {}

  record JobEnd(
      @JsonProperty("Job ID") long id,
      @JsonProperty("Completion Time") long millis,
      @JsonProperty("Job Result") @Nullable JobResult result)
      implements Event {
    String failure() {
      return result == null || result.error() == null ? "" : result.error().message();
    }
  }

  /** A stage was submitted or completed. */
  record StageChange(@JsonProperty(value = "Stage Info", required = true) StageInfo info)
      implements Event {}

  /** A statement started, or AQE changed its plan. */
  record Planned(
      long executionId,
      String description,
      long time,
      @Nullable PlanNode sparkPlanInfo,
      Map<String, String> modifiedConfigs)
      implements Event {}

  /** The driver added to a statement's metrics: each update is an id and an amount. */
  record DriverUpdates(long executionId, List<List<Long>> accumUpdates) implements Event {}

  record ExecutionEnd(long executionId, long time, String errorMessage) implements Event {}

  /**
   * An attempt at a task ended.
   *
   * @param error Spark's whole account of a failure
   */
  record TaskEnd(
      int stageId,
      int attempt,
      StageState.Ending ending,
      String error,
      boolean speculative,
      Task task)
      implements Event {}

  record ExecutorInfo(@JsonProperty("Total Cores") int cores) {}

  record JobResult(@JsonProperty("Exception") @Nullable Thrown error) {}

  record Thrown(@JsonProperty("Message") String message) {}

  /** Its value is a number only for Spark's own metrics. */
  record Accumulable(
      @JsonProperty("ID") long id, @JsonProperty("Value") @Nullable JsonNode value) {}

  /** Its scope is JSON within a string, and names the operator that made it. */
  record Rdd(@JsonProperty("RDD ID") int id, @JsonProperty("Scope") String scope) {}

  /** The first of its RDDs is the one that it computes. */
  record StageInfo(
      @JsonProperty(value = "Stage ID", required = true) int id,
      @JsonProperty("Stage Attempt ID") int attempt,
      @JsonProperty("Stage Name") String name,
      @JsonProperty("Number of Tasks") int tasks,
      @JsonProperty("RDD Info") List<Rdd> rdds,
      @JsonProperty("Parent IDs") List<Integer> parents,
      @JsonProperty("Submission Time") long submittedMillis,
      @JsonProperty("Completion Time") long completedMillis,
      @JsonProperty("Failure Reason") String failure,
      @JsonProperty("Accumulables") List<Accumulable> accumulables) {}
}
