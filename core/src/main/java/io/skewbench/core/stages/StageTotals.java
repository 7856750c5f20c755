package io.skewbench.core.stages;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.stream.Stream;

/**
 * What is kept of a stage once its tasks are forgotten. As in Spark's history server, sums include
 * failed and killed tasks.
 *
 * @param tasks those that succeeded
 * @param taskMillis the sum of its tasks' times
 * @param largestTaskBytes the most that one successful task read, from shuffles and files
 */
public record StageTotals(
    int stageId,
    int attempt,
    String name,
    Where where,
    List<Integer> parents,
    StageState.Status status,
    @JsonIgnore long submittedMillis,
    long durationMillis,
    int plannedTasks,
    int tasks,
    int failedTasks,
    int killedTasks,
    int speculativeTasks,
    long taskMillis,
    long longestTaskMillis,
    long largestTaskBytes,
    long inputBytes,
    long inputRows,
    long shuffleWriteBytes,
    long shuffleWriteRows,
    long shuffleReadBytes,
    long shuffleReadRows,
    long outputRows,
    long spillBytes) {

  public static StageTotals of(Stage stage) {
    StageState state = stage.state();
    // A task whose output was lost ends a second time; its metrics were counted the first.
    Stream<Task> lost =
        state.losses().stream()
            .filter(loss -> loss.ending() != StageState.Ending.OUTPUT_LOST)
            .map(StageState.Loss::task);
    Stage all =
        state.losses().isEmpty()
            ? stage
            : stage.withTasks(Stream.concat(stage.tasks().stream(), lost).toList());
    int failed = state.failures().size();
    return new StageTotals(
        stage.id(),
        stage.attempt(),
        stage.name(),
        stage.where(),
        stage.parents(),
        state.status(),
        stage.submittedMillis(),
        stage.completedMillis() - stage.submittedMillis(),
        state.plannedTasks(),
        stage.tasks().size(),
        failed,
        state.losses().size() - failed,
        state.speculativeTasks(),
        all.total(Task::durationMillis),
        stage.largest(Task::durationMillis),
        stage.largest(Task::bytes),
        all.total(Task::inputBytes),
        all.total(Task::inputRows),
        all.total(Task::writeBytes),
        all.total(Task::writeRows),
        all.total(Task::readBytes),
        all.total(Task::readRows),
        all.total(Task::outputRows),
        all.total(Task::spillBytes));
  }

  public long endMillis() {
    return submittedMillis + durationMillis;
  }
}
