package io.skewbench.core.footprints;

/**
 * What a stage did that does not depend on the clock, or the sum of several stages'.
 *
 * @param shuffleBytes written, like {@code shuffleRows}
 * @param fetchedRows read from shuffles
 * @param largestTaskRows the most of those that one task read
 * @param tinyTasks those that read less of a shuffle than AQE would ever leave to one task
 */
public record Footprint(
    long inputRows,
    long shuffleBytes,
    long shuffleRows,
    long fetchedRows,
    long largestTaskRows,
    long spillBytes,
    long outputRows,
    long tasks,
    long tinyTasks,
    long failedTasks) {
  public static final Footprint NONE = new Footprint(0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

  public Footprint plus(Footprint more) {
    return new Footprint(
        inputRows + more.inputRows,
        shuffleBytes + more.shuffleBytes,
        shuffleRows + more.shuffleRows,
        fetchedRows + more.fetchedRows,
        Math.max(largestTaskRows, more.largestTaskRows),
        spillBytes + more.spillBytes,
        outputRows + more.outputRows,
        tasks + more.tasks,
        tinyTasks + more.tinyTasks,
        failedTasks + more.failedTasks);
  }

  /** The largest task's part of the rows that were fetched; 0 if none were. */
  public double largestShare() {
    return (double) largestTaskRows / Math.max(1, fetchedRows);
  }
}
