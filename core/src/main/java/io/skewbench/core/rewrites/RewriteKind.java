package io.skewbench.core.rewrites;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The ways to rewrite a skewed query so that its answer stays the same. */
public enum RewriteKind {
  /** NULL keys go around an outer join. */
  NULL_KEYS_APART,
  /** The hot keys join apart, by broadcast. */
  HOT_KEYS_APART,
  /** The hot keys are salted and their matches copied, where the other side is large too. */
  SALTED_JOIN,
  /** A window over whole partitions becomes an aggregate that is joined back. */
  AGGREGATE_JOIN_BACK,
  /** A top-N is taken within salted groups first. */
  TWO_PHASE_TOP_N,
  /** A row number or a running total is worked out in ranges of its order, then offset. */
  RANGES_AND_OFFSETS,
  /** The size of a collected set becomes a distinct count. */
  DISTINCT_COUNT,
  /** A repartition on few or hot keys becomes a REBALANCE. */
  REBALANCE;

  /** The name in JSON and in {@code docs/rewrites.md}'s anchors, such as {@code salted-join}. */
  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
