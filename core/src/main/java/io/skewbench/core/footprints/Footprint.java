package io.skewbench.core.footprints;

/**
 * What a stage did that does not depend on the clock, or the sum of several stages'.
 *
 * @param keptRows those of the input that got past the filters
 * @param shuffleBytes written, like {@code shuffleRows}
 * @param fetchedRows read from shuffles
 * @param largestTaskRows the most of those that one task read; {@code largestTaskBytes} likewise
 * @param tinyTasks those that read less of a shuffle than AQE would ever leave to one task
 */
public record Footprint(
    long inputRows,
    long keptRows,
    long shuffleBytes,
    long shuffleRows,
    long fetchedRows,
    long largestTaskRows,
    long largestTaskBytes,
    long spillBytes,
    long outputRows,
    long tasks,
    long tinyTasks,
    long failedTasks) {
  /** The default of {@code spark.sql.adaptive.coalescePartitions.minPartitionSize}. */
  public static final long TINY_BYTES = 1 << 20;

  public static final Footprint NONE = new Footprint(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

  public Footprint plus(Footprint more) {
    return new Footprint(
        inputRows + more.inputRows,
        keptRows + more.keptRows,
        shuffleBytes + more.shuffleBytes,
        shuffleRows + more.shuffleRows,
        fetchedRows + more.fetchedRows,
        Math.max(largestTaskRows, more.largestTaskRows),
        Math.max(largestTaskBytes, more.largestTaskBytes),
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
