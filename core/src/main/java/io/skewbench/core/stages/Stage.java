package io.skewbench.core.stages;

import java.util.List;
import java.util.function.ToLongFunction;

/**
 * One attempt at a stage.
 *
 * @param parents ids of the stages that ran to produce its input; a skipped stage is replaced by
 *     the one that wrote its output
 */
public record Stage(
    int id,
    int attempt,
    String name,
    List<Integer> parents,
    long submittedMillis,
    long completedMillis,
    List<Task> tasks) {

  public long total(ToLongFunction<Task> quantity) {
    return tasks.stream().mapToLong(quantity).sum();
  }

  public Distribution distribution(ToLongFunction<Task> quantity) {
    return Distribution.of(tasks.stream().mapToLong(quantity));
  }
}
