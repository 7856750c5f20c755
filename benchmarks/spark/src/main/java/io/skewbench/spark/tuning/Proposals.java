package io.skewbench.spark.tuning;

import io.skewbench.core.metrics.Unit;
import io.skewbench.core.stages.Distribution;
import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.Task;
import io.skewbench.diagnosis.aqe.Explanation;
import io.skewbench.diagnosis.aqe.SkewRule;
import io.skewbench.spark.engine.SparkEngine;
import io.skewbench.spark.jobs.TracedJob;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Settings that could matter to a query, going by the stages of one run. */
record Proposals(TracedJob job, int slots) {
  private static final String PARTITIONS = "spark.sql.shuffle.partitions";
  private static final String BROADCAST = "spark.sql.autoBroadcastJoinThreshold";
  private static final long PARTITION_BYTES = 64L << 20;
  private static final long LEAST_ADVISORY_BYTES = 1L << 20;
  private static final long LARGEST_BROADCAST = 256L << 20;
  private static final double UNEVEN = 2;
  private static final double WRITE_SHARE_WORTH_TRYING = 0.03;

  List<Map<String, String>> settings() {
    return Stream.of(
            skew().map(Explanation::settings).stream(),
            advisorySize(),
            partitions(),
            broadcast(),
            fileBuffer())
        .<Map<String, String>>flatMap(each -> each)
        .filter(settings -> !settings.isEmpty())
        .distinct()
        .toList();
  }

  /** Why the join with the largest uneven read was not split. */
  Optional<Explanation> skew() {
    // Coalescing can pack uneven partitions into even tasks.
    boolean unevenPartitions = job.partitionBytes().filter(Proposals::uneven).isPresent();
    return job.stages().stream()
        .filter(stage -> largestRead(stage) > 0)
        .filter(stage -> unevenPartitions || uneven(stage.distribution(Task::readBytes)))
        .sorted(Comparator.comparingLong(Proposals::largestRead).reversed())
        .flatMap(stage -> job.whyNotSplit(stage).stream())
        .findFirst();
  }

  /** Four tasks a slot, where AQE now packs fewer. */
  private Stream<Map<String, String>> advisorySize() {
    long size = largestShuffle() / (4L * slots);
    return size >= LEAST_ADVISORY_BYTES && 2 * size <= SkewRule.of(conf()).advisoryBytes()
        ? Stream.of(Map.of(SkewRule.ADVISORY, Unit.sizeSetting(size)))
        : Stream.empty();
  }

  /** Whole waves of tasks of a comfortable size; more of them if the query spills. */
  private Stream<Map<String, String>> partitions() {
    long current = Long.parseLong(conf().getOrDefault(PARTITIONS, "200"));
    long fitting = slots * (1 + largestShuffle() / PARTITION_BYTES / slots);
    long proposed = total(Task::spillBytes) > 0 ? Math.max(fitting, 4 * current) : fitting;
    return largestShuffle() > 0 && (proposed >= 2 * current || 2 * proposed <= current)
        ? Stream.of(Map.of(PARTITIONS, Long.toString(proposed)))
        : Stream.empty();
  }

  private Stream<Map<String, String>> broadcast() {
    return job.execution().smallestJoinInput().stream()
        .filter(bytes -> bytes < LARGEST_BROADCAST)
        .mapToObj(bytes -> Map.of(BROADCAST, Unit.sizeSetting(Math.max(10L << 20, 2 * bytes))));
  }

  private Stream<Map<String, String>> fileBuffer() {
    return total(Task::writeNanos) / 1e6 > WRITE_SHARE_WORTH_TRYING * total(Task::durationMillis)
            && !conf().containsKey(SparkEngine.FILE_BUFFER)
        ? Stream.of(Map.of(SparkEngine.FILE_BUFFER, "256k"))
        : Stream.empty();
  }

  private long largestShuffle() {
    return job.stages().stream().mapToLong(stage -> stage.total(Task::readBytes)).max().orElse(0);
  }

  private static boolean uneven(Distribution sizes) {
    return sizes.max() > UNEVEN * sizes.median();
  }

  private static long largestRead(Stage stage) {
    return stage.distribution(Task::readBytes).max();
  }

  private long total(ToLongFunction<Task> quantity) {
    return job.stages().stream().mapToLong(stage -> stage.total(quantity)).sum();
  }

  private Map<String, String> conf() {
    return job.execution().setup().conf();
  }
}
