package io.skewbench.core.stages;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * One attempt at a task. A run stores its first seven components.
 *
 * @param index its partition
 * @param launchMillis on the same clock as its stage's times
 * @param readBytes shuffle bytes read, local and remote
 * @param writeNanos Spark's shuffle write time
 * @param spillBytes bytes spilled to disk
 * @param inputBytes read from files or a cache
 * @param readRows read from shuffles
 * @param writeRows written to a shuffle
 * @param outputBytes written to files
 * @param counters its share of the SQL metrics that count rows made and shuffle bytes read
 */
@JsonIncludeProperties({
  "index",
  "launchMillis",
  "durationMillis",
  "readBytes",
  "writeBytes",
  "writeNanos",
  "spillBytes"
})
public record Task(
    int index,
    long launchMillis,
    long durationMillis,
    long readBytes,
    long writeBytes,
    long writeNanos,
    long spillBytes,
    long inputBytes,
    long inputRows,
    long readRows,
    long writeRows,
    long outputBytes,
    long outputRows,
    long gcMillis,
    String host,
    TaskCounters counters) {

  @JsonCreator
  public Task(
      @JsonProperty("index") int index,
      @JsonProperty("launchMillis") long launchMillis,
      @JsonProperty("durationMillis") long durationMillis,
      @JsonProperty("readBytes") long readBytes,
      @JsonProperty("writeBytes") long writeBytes,
      @JsonProperty("writeNanos") long writeNanos,
      @JsonProperty("spillBytes") long spillBytes) {
    this(
        index,
        launchMillis,
        durationMillis,
        readBytes,
        writeBytes,
        writeNanos,
        spillBytes,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        "",
        TaskCounters.NONE);
  }

  public long finishMillis() {
    return launchMillis + durationMillis;
  }

  Task since(long originMillis) {
    return new Task(
        index,
        launchMillis - originMillis,
        durationMillis,
        readBytes,
        writeBytes,
        writeNanos,
        spillBytes,
        inputBytes,
        inputRows,
        readRows,
        writeRows,
        outputBytes,
        outputRows,
        gcMillis,
        host,
        counters);
  }

  /** The rows that it read, from shuffles and files. */
  public long rows() {
    return inputRows + readRows;
  }

  /** The bytes that it read, from shuffles and files. */
  public long bytes() {
    return inputBytes + readBytes;
  }
}
