package io.skewbench.diagnosis.aqe;

import static io.skewbench.core.metrics.Unit.BYTES;

import io.skewbench.core.metrics.Unit;
import io.skewbench.core.stages.Task;
import io.skewbench.diagnosis.aqe.Explanation.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * What in the sizes of one side's partitions and blocks keeps AQE from splitting it.
 *
 * @param written each mapper's output in ascending order; empty if unknown
 */
record SizeObstacles(
    long largest, long median, int partitions, List<Long> written, SparkSetup spark) {
  private static final String ACCURATE_ABOVE = "spark.shuffle.accurateBlockThreshold";
  private static final String ACCURATE_FACTOR = "spark.shuffle.accurateBlockSkewedFactor";
  private static final String AVERAGED_ABOVE = "spark.shuffle.minNumPartitionsToHighlyCompress";
  private static final String SPREAD =
      " Spread the hot key over more mappers: read more or smaller files, or repartition without a key before the join.";

  /** The share of a partition that one block must hold for the rest not to matter. */
  private static final double MOST = 0.8;

  static SizeObstacles of(
      Fragment fragment, Shuffle input, ObservedStage stage, long[] written, SparkSetup spark) {
    // Both sides of a self-join count their bytes in the metrics of one exchange.
    long readers =
        fragment.inputs().stream()
            .filter(other -> other.exchange().equals(input.exchange()))
            .count();
    long[] read =
        input
            .bytesRead(stage)
            .map(LongStream::of)
            .orElseGet(() -> stage.stage().tasks().stream().mapToLong(Task::readBytes))
            .map(bytes -> bytes / readers)
            .sorted()
            .toArray();
    long largest = read[read.length - 1];
    long median = read[read.length / 2];
    if (input.isCoalesced() && input.partitions() > read.length && !spark.isBefore(3, 2)) {
      // AQE tests partitions before it packs them into tasks; their mean stands in for the median.
      long[] packed = LongStream.of(read).filter(bytes -> bytes < largest / 2).toArray();
      median = LongStream.of(packed).sum() / (input.partitions() - read.length + packed.length);
    }
    return new SizeObstacles(
        largest, median, input.partitions(), LongStream.of(written).boxed().toList(), spark);
  }

  /** For a join that AQE left alone. */
  List<Cause> beforeSplit() {
    if (comesFromOneMapper()) {
      return List.of(
          new Cause(
              Reason.ONE_MAPPER,
              "Going by what each mapper wrote, one of them supplied the %s partition, and AQE never divides one mapper's block."
                      .formatted(size())
                  + SPREAD));
    }
    List<Cause> causes = new ArrayList<>();
    averaged().ifPresent(causes::add);
    causes.addAll(SkewRule.of(spark.conf()).explain(largest, median).causes());
    return causes;
  }

  /** For a join that AQE split, and that is uneven all the same. */
  List<Cause> afterSplit() {
    SkewRule rule = SkewRule.of(spark.conf());
    if (largest > Math.max((double) rule.limit(median), SizeLimits.MERGED * rule.advisoryBytes())) {
      return List.of(
          new Cause(
              Reason.ONE_MAPPER,
              "AQE split this join, but a piece of %s is left: it never divides one mapper's block."
                      .formatted(size())
                  + SPREAD));
    }
    return rule.explain(largest, median).causes().stream()
        .map(
            cause ->
                cause.reason() == Reason.UNDER_THRESHOLD
                    ? new Cause(
                        cause.reason(),
                        "AQE split this join, but not finely enough. " + cause.message(),
                        cause.settings())
                    : cause)
        .toList();
  }

  /** When the plan, the settings and the partition's size all allow a split. */
  Cause lastResort() {
    return !written.isEmpty() && written.get(written.size() - 1) >= MOST * largest
        ? new Cause(
            Reason.ONE_MAPPER,
            "The plan and the sizes allow a split, which leaves one likely reason: the %s are one mapper's block, which AQE never divides. The log holds no block sizes to confirm it."
                    .formatted(size())
                + SPREAD)
        : new Cause(
            Reason.UNKNOWN,
            "The log cannot tell why: the plan, the settings and the partition's %s all allow a split. A repartition after the join, which Spark drops from the plan, or one mapper's block can prevent it."
                .formatted(size()));
  }

  private boolean comesFromOneMapper() {
    int mappers = written.size();
    return mappers == 1
        || (mappers > 1 && written.get(mappers - 1) - written.get(mappers - 2) >= MOST * largest);
  }

  private Optional<Cause> averaged() {
    int limit = Integer.parseInt(spark.get(AVERAGED_ABOVE, "2000"));
    long block = largest / Math.max(1, written.size());
    if (partitions <= limit
        || Double.parseDouble(spark.get(ACCURATE_FACTOR, "-1")) > 0
        || (!written.isEmpty() && block >= Unit.parseBytes(spark.get(ACCURATE_ABOVE, "100m")))) {
      return Optional.empty();
    }
    return Optional.of(
        new Cause(
            Reason.MANY_PARTITIONS,
            "With %s partitions, over %s, mappers report an average for their blocks, which hides the skew from AQE."
                .formatted(Unit.COUNT.format(partitions), Unit.COUNT.format(limit)),
            spark.isBefore(3, 3)
                ? Map.of(AVERAGED_ABOVE, String.valueOf(partitions))
                : Map.of(ACCURATE_FACTOR, "2")));
  }

  private String size() {
    return BYTES.format((double) largest);
  }
}
