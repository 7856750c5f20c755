package io.skewbench.diagnosis.problems;

import static io.skewbench.core.metrics.Unit.MILLIS;

import io.skewbench.core.metrics.Unit;
import io.skewbench.core.secrets.Secrets;
import io.skewbench.core.stages.Distribution;
import io.skewbench.diagnosis.aqe.JoinSplit;
import io.skewbench.diagnosis.aqe.ObservedStage;
import io.skewbench.diagnosis.aqe.PlanNode;
import io.skewbench.diagnosis.aqe.ShuffleKey;
import io.skewbench.diagnosis.eventlog.LoggedStage;
import io.skewbench.diagnosis.eventlog.Query;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds tasks that were given far more data than the rest, and took longer for it. */
record SkewCheck(Query query, LoggedStage logged, WhatIf whatIf) {
  /** Fewer tasks give no median worth comparing with. */
  static final int FEWEST_TASKS = 6;

  /** Below AQE's default factor of 5, so that a near miss is explained too. */
  static final int FACTOR = 3;

  static final long LEAST_WAIT_MILLIS = 250;

  /** Uneven files and output are common, and warm-up alone can add a second to a task. */
  private static final long LEAST_OTHER_WAIT_MILLIS = 2000;

  Optional<Suspect> run() {
    return logged.details().size() < FEWEST_TASKS
        ? Optional.empty()
        : Stream.of(Measure.values()).flatMap(measure -> by(measure).stream()).findFirst();
  }

  private Optional<Suspect> by(Measure measure) {
    Distribution busy = measure.amongBusy(logged);
    boolean sparse = busy.count() < FEWEST_TASKS;
    long median = busy.median();
    long limit =
        sparse ? measure.heavyAlone : Math.max(FACTOR * median, median + measure.leastExcess);
    Set<Integer> heavy =
        positions()
            .filter(task -> measure.of(logged, task) >= limit)
            .boxed()
            .collect(Collectors.toSet());
    if (heavy.isEmpty()) {
      return Optional.empty();
    }
    long slowest = heavy.stream().mapToLong(this::millis).max().orElseThrow();
    long usual =
        Distribution.of(
                positions()
                    .filter(task -> sparse || measure.of(logged, task) > 0)
                    .mapToLong(this::millis))
            .median();
    long leastWait = measure == Measure.SHUFFLE_BYTES ? LEAST_WAIT_MILLIS : LEAST_OTHER_WAIT_MILLIS;
    if (slowest - usual < Math.max(leastWait, usual / 2)) {
      return Optional.empty();
    }
    long largest = heavy.stream().mapToLong(task -> measure.of(logged, task)).max().orElseThrow();
    String seen =
        "%d of %d tasks %s up to %s, %s, and took up to %s against %s."
            .formatted(
                heavy.size(),
                logged.details().size(),
                measure.verb,
                measure.format(largest),
                sparse
                    ? "while most had nothing"
                    : Unit.RATIO.format((double) largest / median)
                        + " the median of "
                        + measure.format(median),
                MILLIS.format((double) slowest),
                MILLIS.format((double) usual));
    long cost = whatIf.savedIfSplit(heavy);
    if (cost < (slowest - usual) / 4) {
      seen +=
          " Other tasks kept its %d slots busy meanwhile; on more slots the stage would wait up to %s for these."
              .formatted(whatIf.slots(), MILLIS.format((double) (slowest - usual)));
    }
    boolean shuffled =
        measure != Measure.INPUT_BYTES
            && heavy.stream().anyMatch(task -> Measure.SHUFFLE_BYTES.of(logged, task) > 0);
    return Optional.of(
        new Suspect(shuffled ? ofKeys(measure, cost, seen) : ofInput(cost, seen), slowest - usual));
  }

  private Finding ofKeys(Measure measure, long cost, String seen) {
    PlanNode plan = query.plan();
    if (plan == null || logged.observed().metricIds().isEmpty()) {
      String advice =
          "The log has no SQL plan for this stage, so it cannot tell the key; AQE does not handle RDD jobs. Combine on the map side, as reduceByKey does, or salt the hot keys.";
      return new Finding(Finding.Kind.DATA_SKEW, cost, seen, advice, null, null);
    }
    List<ObservedStage> all = query.stages().stream().map(LoggedStage::observed).toList();
    ShuffleKey key = ShuffleKey.of(plan, logged.observed(), all).map(this::scrubbed).orElse(null);
    if (measure != Measure.SHUFFLE_BYTES) {
      String advice =
          "AQE goes by shuffle bytes alone, which are even here. Check for a key that repeats on both sides of a join, and filter or salt the hot keys.";
      return new Finding(Finding.Kind.DATA_SKEW, cost, seen, advice, null, key);
    }
    return JoinSplit.explain(plan, query.spark(), logged.observed(), all)
        .map(
            why -> new Finding(Finding.Kind.DATA_SKEW, cost, seen + " " + why.text(), "", why, key))
        .orElseGet(
            () ->
                new Finding(
                    Finding.Kind.DATA_SKEW,
                    cost,
                    seen,
                    "The plan shows no join on this shuffle, so AQE's skew join does not apply. Where a whole group meets in one task (a window, collect_list, mapGroups), salt the hot keys and merge in a second step; for a repartition, use a REBALANCE hint.",
                    null,
                    key));
  }

  private static Finding ofInput(long cost, String seen) {
    String advice =
        "The input is uneven before any shuffle. Look for large files that cannot be split, such as gzip, lower spark.sql.files.maxPartitionBytes, or repartition after reading.";
    return new Finding(Finding.Kind.INPUT_SKEW, cost, seen, advice, null, null);
  }

  private ShuffleKey scrubbed(ShuffleKey key) {
    Secrets secrets = query.secrets();
    String path = key.path();
    boolean safe = path != null && !secrets.isSecret("", path) && secrets.scrub(path).equals(path);
    return new ShuffleKey(key.columns().stream().map(secrets::scrub).toList(), safe ? path : null);
  }

  private IntStream positions() {
    return IntStream.range(0, logged.details().size());
  }

  private long millis(int position) {
    return logged.stage().tasks().get(position).durationMillis();
  }
}
