package io.skewbench.core.stages;

/** How a stage's time and input are spread over its tasks, and what it wrote and spilled in all. */
public record StageSummary(
    Distribution taskMillis,
    Distribution readBytes,
    long totalReadBytes,
    long totalWriteBytes,
    long totalWriteNanos,
    long totalSpillBytes) {

  public static StageSummary of(Stage stage) {
    return new StageSummary(
        stage.distribution(Task::durationMillis),
        stage.distribution(Task::readBytes),
        stage.total(Task::readBytes),
        stage.total(Task::writeBytes),
        stage.total(Task::writeNanos),
        stage.total(Task::spillBytes));
  }
}
