package io.skewbench.flink.agg;

import org.apache.flink.table.functions.AggregateFunction;

/** A user's own count, written twice: Flink's planner treats the two differently. */
public final class Counters {
  private Counters() {}

  /** The accumulator. */
  public static final class Count {
    public long rows;
  }

  /** Has only what Flink requires of an aggregate function. */
  public static class WithoutMerge extends AggregateFunction<Long, Count> {
    private static final long serialVersionUID = 1L;

    @Override
    public Count createAccumulator() {
      return new Count();
    }

    public void accumulate(Count count, Long value) {
      count.rows++;
    }

    @Override
    public Long getValue(Count count) {
      return count.rows;
    }
  }

  /** Can also add up partial counts, as a global phase must. */
  public static final class WithMerge extends WithoutMerge {
    private static final long serialVersionUID = 1L;

    public void merge(Count count, Iterable<Count> parts) {
      parts.forEach(part -> count.rows += part.rows);
    }
  }
}
