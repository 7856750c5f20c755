package io.skewbench.core.stages;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * One attempt at a stage, whether a live run or an event log showed it. A run stores its first
 * seven components.
 *
 * @param parents ids of the stages that ran to produce its input; a skipped stage is replaced by
 *     the one that wrote its output
 * @param completedMillis for a running stage, when its latest task ended
 * @param tasks those that succeeded
 * @param metrics the accumulators that its tasks updated, with their values once it has ended
 */
@JsonIncludeProperties({
  "id",
  "attempt",
  "name",
  "parents",
  "submittedMillis",
  "completedMillis",
  "tasks"
})
public record Stage(
    int id,
    int attempt,
    String name,
    List<Integer> parents,
    long submittedMillis,
    long completedMillis,
    List<Task> tasks,
    Where where,
    StageState state,
    Map<Long, Long> metrics) {

  @JsonCreator
  public Stage(
      @JsonProperty("id") int id,
      @JsonProperty("attempt") int attempt,
      @JsonProperty("name") String name,
      @JsonProperty("parents") List<Integer> parents,
      @JsonProperty("submittedMillis") long submittedMillis,
      @JsonProperty("completedMillis") long completedMillis,
      @JsonProperty("tasks") List<Task> tasks) {
    this(
        id,
        attempt,
        name,
        parents,
        submittedMillis,
        completedMillis,
        tasks,
        Where.UNKNOWN,
        StageState.UNKNOWN,
        Map.of());
  }

  public long total(ToLongFunction<Task> quantity) {
    long total = 0;
    for (Task task : tasks) {
      total += quantity.applyAsLong(task);
    }
    return total;
  }

  public long largest(ToLongFunction<Task> quantity) {
    long largest = 0;
    for (Task task : tasks) {
      largest = Math.max(largest, quantity.applyAsLong(task));
    }
    return largest;
  }

  public Distribution distribution(ToLongFunction<Task> quantity) {
    return Distribution.of(tasks.stream().mapToLong(quantity));
  }

  /** Whether each of its planned tasks is known to have succeeded. */
  public boolean hasAllTasks() {
    return tasks.size() >= state.plannedTasks();
  }

  public Stage withTasks(List<Task> others) {
    return new Stage(
        id,
        attempt,
        name,
        parents,
        submittedMillis,
        completedMillis,
        others,
        where,
        state,
        metrics);
  }

  /** Under a name of the caller's, with its times counted from an origin. */
  public Stage since(long originMillis, String label) {
    return new Stage(
        id,
        attempt,
        label,
        parents,
        submittedMillis - originMillis,
        completedMillis - originMillis,
        tasks.stream().map(task -> task.since(originMillis)).toList(),
        where,
        state,
        metrics);
  }

  public Stage at(Where place) {
    return new Stage(
        id, attempt, name, parents, submittedMillis, completedMillis, tasks, place, state, metrics);
  }
}
