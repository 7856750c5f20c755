package io.skewbench.core.stages;

/**
 * One successful task.
 *
 * @param launchMillis on the same clock as its stage's times
 * @param readBytes shuffle bytes read, local and remote
 * @param writeNanos Spark's shuffle write time
 * @param spillBytes bytes spilled to disk
 */
public record Task(
    int index,
    long launchMillis,
    long durationMillis,
    long readBytes,
    long writeBytes,
    long writeNanos,
    long spillBytes) {

  public long finishMillis() {
    return launchMillis + durationMillis;
  }
}
