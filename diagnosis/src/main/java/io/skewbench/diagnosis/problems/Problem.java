package io.skewbench.diagnosis.problems;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import io.skewbench.core.stages.Skew;
import io.skewbench.diagnosis.aqe.Explanation;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What went wrong in a stage, in figures. */
public sealed interface Problem {
  Kind kind();

  /** Why AQE did not split a join; null unless a join's keys are the problem. */
  @JsonIgnore
  default @Nullable Explanation aqe() {
    return null;
  }

  /** The kinds of problem. */
  enum Kind {
    FAILURE,
    DATA_SKEW,
    INPUT_SKEW,
    FEW_TASKS,
    JOIN_BLOWUP,
    STRAGGLER,
    SPILL,
    SHUFFLE_WRITE;

    /** The name in JSON, such as {@code data-skew}. */
    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Hot keys put far more into some partitions than into the rest. */
  record SkewedKeys(Load load, NullKey nullKey, @Nullable Explanation aqe) implements Problem {
    @Override
    public Kind kind() {
      return Kind.DATA_SKEW;
    }
  }

  /**
   * The tasks' input was uneven, whatever its keys.
   *
   * @param byMapper whether each task read one mapper's output, rather than files
   */
  record UnevenInput(Load load, boolean byMapper) implements Problem {
    @Override
    public Kind kind() {
      return Kind.INPUT_SKEW;
    }
  }

  /**
   * A stage's work fell on too few tasks to fill the slots.
   *
   * @param busy the tasks that had anything to read
   */
  record FewTasks(
      Narrowing cause,
      int busy,
      int tasks,
      int slots,
      long bytes,
      long rows,
      long longestMillis,
      @Nullable Explanation aqe)
      implements Problem {
    @Override
    public Kind kind() {
      return Kind.FEW_TASKS;
    }
  }

  /**
   * A join or an explode multiplied the rows of a few tasks.
   *
   * @param rowsRead by the task that made most
   */
  record Blowup(Load load, long rowsRead) implements Problem {
    @Override
    public Kind kind() {
      return Kind.JOIN_BLOWUP;
    }
  }

  /**
   * Some tasks took far longer than their data accounts for.
   *
   * @param gcPercent the share of their time that went to garbage collection
   * @param host the one host, among several, that ran them all; else empty
   */
  record Straggler(
      int slow, int tasks, long slowestMillis, long usualMillis, int gcPercent, String host)
      implements Problem {
    @Override
    public Kind kind() {
      return Kind.STRAGGLER;
    }
  }

  /**
   * Tasks ran out of memory for their rows, and spilled them to disk.
   *
   * @param assumedBytesPerSecond the rate behind the cost, since Spark logs no time for spills
   */
  record Spill(int spilling, int tasks, long bytes, long assumedBytesPerSecond) implements Problem {
    @Override
    public Kind kind() {
      return Kind.SPILL;
    }
  }

  /** Writing shuffle files took much of the tasks' time. */
  record SlowWrite(long bytes, long millis, int percent) implements Problem {
    @Override
    public Kind kind() {
      return Kind.SHUFFLE_WRITE;
    }
  }

  /**
   * Tasks, a stage or a statement failed.
   *
   * @param message the root cause, in Spark's words
   * @param fatal whether its statement or job failed, rather than being retried with success
   * @param lostMillis the task time that was thrown away or spent again
   * @param hosts those whose executors were lost
   * @param failedBytes what the task that failed had to read, as far as that is known; else 0
   * @param typicalBytes what the stage's other tasks read; 0 if none succeeded
   */
  record Failure(
      Fault cause,
      String message,
      boolean fatal,
      int failedTasks,
      int attempts,
      long lostMillis,
      List<String> hosts,
      long failedBytes,
      long typicalBytes)
      implements Problem {
    /** A task of fewer bytes is not large, whatever the others read. */
    private static final long LEAST_LARGE_BYTES = 1 << 20;

    @Override
    public Kind kind() {
      return Kind.FAILURE;
    }

    /** Whether the task that failed had the stage's large partition. */
    @JsonProperty
    public boolean hadLargePartition() {
      return typicalBytes > 0
          && failedBytes >= LEAST_LARGE_BYTES
          && Skew.exceeds((double) failedBytes, (double) typicalBytes);
    }
  }

  /** What a log says of a hot key being NULL. */
  enum NullKey {
    NO_SIGN,
    /** The operator keeps rows whose key is NULL. */
    POSSIBLE,
    /** The large partition is the one that NULL hashes to. */
    LIKELY,
    /** The key comes from an earlier outer join, which makes it NULL where nothing matched. */
    FROM_OUTER_JOIN
  }

  /** Why a stage has few busy tasks. */
  enum Narrowing {
    WINDOW_WITHOUT_PARTITION,
    SINGLE_PARTITION,
    COALESCE,
    FEW_KEYS,
    FEW_PARTITIONS,
    PACKED_BY_AQE,
    UNSPLITTABLE_FILE,
    FEW_INPUT_PARTITIONS
  }

  /** The kinds of failure, as far as their remedies differ. */
  enum Fault {
    OUT_OF_MEMORY,
    DISK_FULL,
    EXECUTOR_LOST,
    FETCH_FAILED,
    CANCELLED,
    ERROR
  }
}
