package io.skewbench.core.stages;

import java.util.List;

/** What one task added to a few of Spark's accumulators, packed since a log has very many tasks. */
public final class TaskCounters {
  public static final TaskCounters NONE = new TaskCounters(new long[0]);

  private final long[] pairs;

  /** Takes over an array in which each id is followed by its amount. */
  public TaskCounters(long[] pairs) {
    this.pairs = pairs;
  }

  /** The sum over these accumulators. */
  public long sum(List<Long> ids) {
    long sum = 0;
    for (int at = 0; at < pairs.length; at += 2) {
      sum += ids.contains(pairs[at]) ? pairs[at + 1] : 0;
    }
    return sum;
  }
}
