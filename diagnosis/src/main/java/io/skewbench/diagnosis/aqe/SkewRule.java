package io.skewbench.diagnosis.aqe;

import io.skewbench.core.metrics.Unit;
import java.util.Map;

/** AQE's test for a skewed partition, from its three settings. */
public record SkewRule(double factor, long thresholdBytes, long advisoryBytes) {
  public static final String FACTOR = "spark.sql.adaptive.skewJoin.skewedPartitionFactor";
  public static final String THRESHOLD =
      "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes";
  public static final String ADVISORY = "spark.sql.adaptive.advisoryPartitionSizeInBytes";
  static final long DEFAULT_ADVISORY_BYTES = 64 << 20;
  private static final String OLD_ADVISORY =
      "spark.sql.adaptive.shuffle.targetPostShuffleInputSize";

  /** From the settings that were made, with Spark's defaults for the rest. */
  public static SkewRule of(Map<String, String> conf) {
    return new SkewRule(
        Double.parseDouble(conf.getOrDefault(FACTOR, "5")),
        Unit.parseBytes(conf.getOrDefault(THRESHOLD, "256m")),
        Unit.parseBytes(
            conf.getOrDefault(
                ADVISORY, conf.getOrDefault(OLD_ADVISORY, DEFAULT_ADVISORY_BYTES + "b"))));
  }

  /** A partition is skewed above this size. */
  public long limit(long medianBytes) {
    return Math.max(thresholdBytes, (long) (medianBytes * factor));
  }

  /**
   * The settings under which AQE splits a partition of this size; empty if the present ones do, or
   * if it is too near the median. Sizes are powers of two, so that near estimates give one advice.
   */
  public Map<String, String> toSplit(long largestBytes, long medianBytes) {
    return explain(largestBytes, medianBytes).settings();
  }

  /** The advisory size that cuts a partition into at least four pieces. */
  public static String advisoryToSplit(long partitionBytes) {
    return sizeBelow(partitionBytes / 4);
  }

  /** The largest power of two up to a size, as a setting. */
  public static String sizeBelow(long bytes) {
    return Unit.sizeSetting(Long.highestOneBit(Math.max(1, bytes)));
  }

  /**
   * Why a partition of this size is not split, with values that would split it. It has no causes if
   * the sizes allow a split. {@link JoinSplit} also looks at the plan.
   */
  public Explanation explain(long largestBytes, long medianBytes) {
    return new Explanation(SizeLimits.failures(this, largestBytes, medianBytes));
  }
}
