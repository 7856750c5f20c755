package io.skewbench.diagnosis.problems;

/**
 * How unevenly a stage's work fell.
 *
 * @param heavy how many tasks had far more than the rest
 * @param partitions if AQE packed partitions into the tasks, their number, and {@code largest} and
 *     {@code typical} are then of partitions; otherwise 0, and they are of tasks
 * @param atLeast whether {@code largest} is only a lower bound
 * @param slowestMillis among the heavy tasks
 * @param usualMillis among the other tasks
 */
public record Load(
    Measure measure,
    int heavy,
    int tasks,
    int partitions,
    long largest,
    boolean atLeast,
    long typical,
    long total,
    long slowestMillis,
    long usualMillis) {

  /** An amount of work that can differ between a stage's tasks. */
  public enum Measure {
    SHUFFLE_BYTES,
    INPUT_BYTES,
    /** A hot key's rows can compress so well that its bytes look ordinary. */
    ROWS_READ,
    OUTPUT_BYTES,
    ROWS_MADE
  }
}
