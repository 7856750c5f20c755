package io.skewbench.core.stages;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What one task added to a few of Spark's accumulators, packed since a log has very many tasks. */
public final class TaskCounters {
  public static final TaskCounters NONE = new TaskCounters(new long[0]);

  private final long[] pairs;

  /** Takes over an array in which each id is followed by its amount. */
  public TaskCounters(long[] pairs) {
    this.pairs = pairs;
  }

  public LongStream ids() {
    return IntStream.range(0, pairs.length / 2).mapToLong(pair -> pairs[2 * pair]);
  }

  /** The sum over these accumulators. */
  public long sum(List<Long> ids) {
    long sum = 0;
    for (long id : ids) {
      for (int at = 0; at < pairs.length; at += 2) {
        sum += pairs[at] == id ? pairs[at + 1] : 0;
      }
    }
    return sum;
  }
}
