package io.skewbench.diagnosis.problems;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.skewbench.core.stages.StageSummary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at a stage. As in Spark's history server, byte totals include failed and killed
 * tasks, and distributions only successful ones.
 *
 * @param status {@code complete}, {@code failed} or {@code running}
 * @param tasks those that succeeded
 * @param summary kept only for the stages with the costliest findings, since histograms are large
 */
public record StageDiagnosis(
    int stageId,
    int attempt,
    String name,
    String status,
    long durationMillis,
    int tasks,
    int failedTasks,
    int killedTasks,
    int speculativeTasks,
    long shuffleWriteBytes,
    long shuffleReadBytes,
    long spillBytes,
    List<Finding> findings,
    @JsonIgnore @Nullable StageSummary summary) {

  /** Such as "Stage 4", or "Stage 4 (attempt 1)". */
  public String title() {
    return "Stage " + stageId + (attempt == 0 ? "" : " (attempt " + attempt + ")");
  }
}
