package io.skewbench.diagnosis.problems;

import io.skewbench.core.rewrites.RewriteKind;
import java.util.Map;

/** Something to do about a problem. */
public sealed interface Remedy {
  /**
   * The settings that are the whole remedy, to be applied together; none if the job must change.
   */
  default Map<String, String> conf() {
    return Map.of();
  }

  /** Settings alone. */
  record Settings(Aim aim, Map<String, String> conf) implements Remedy {}

  /**
   * Broadcasting the join's other side, by these settings or by a hint.
   *
   * @param bytes that side's size before compression
   */
  record Broadcast(long bytes, Map<String, String> conf) implements Remedy {}

  /**
   * A rewrite that keeps the answer.
   *
   * @param needs the settings that it needs beside it
   */
  record Rewrite(RewriteKind kind, Map<String, String> needs) implements Remedy {
    Rewrite(RewriteKind kind) {
      this(kind, Map.of());
    }
  }

  /** A change that takes knowledge of the data or the cluster. */
  enum ByHand implements Remedy {
    SET_HOT_KEYS_ASIDE_FROM_WINDOW,
    PARTITION_THE_WINDOW,
    SHORTEN_THE_LIST,
    AGGREGATE_IN_TWO_STEPS,
    WIDEN_THE_SORT_KEY,
    WIDEN_THE_REPARTITION_KEY,
    COMBINE_ON_THE_MAP_SIDE,
    DEDUPLICATE_BEFORE_THE_JOIN,
    SPREAD_THE_EXPLODE,
    EVEN_OUT_THE_INPUT,
    MAKE_FILES_SPLITTABLE,
    REPARTITION_INSTEAD_OF_COALESCE,
    ASK_FOR_MORE_PARTITIONS,
    READ_IN_MORE_PARTITIONS,
    EVEN_OUT_THE_SPILLING_TASKS,
    USE_SMALLER_PARTITIONS,
    SHUFFLE_LESS,
    ADD_MEMORY,
    ADD_DISK,
    FIND_THE_SLOW_MACHINE_OR_ROWS,
    KEEP_EXECUTORS_ALIVE,
    FIND_WHO_CANCELLED,
    MEND_THE_ERROR
  }

  /** What settings are meant to bring about. */
  enum Aim {
    SPLIT_THE_JOIN,
    SPREAD_NULL_KEYS,
    SPLIT_THE_REBALANCE,
    READ_BY_KEY,
    MORE_PARTITIONS,
    PACK_LESS
  }
}
