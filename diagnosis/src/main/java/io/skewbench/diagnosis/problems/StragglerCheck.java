package io.skewbench.diagnosis.problems;

import static io.skewbench.core.metrics.Unit.MILLIS;

import io.skewbench.core.stages.Distribution;
import io.skewbench.core.stages.Task;
import io.skewbench.diagnosis.eventlog.LoggedStage;
import io.skewbench.diagnosis.eventlog.Query;
import io.skewbench.diagnosis.eventlog.TaskDetail;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds tasks that took far longer than their share of the data accounts for. */
record StragglerCheck(Query query, LoggedStage logged, WhatIf whatIf) {
  private static final long LEAST_WAIT_MILLIS = 2000;

  /** The most that loading classes and compiling code is taken to add to a stage's first tasks. */
  private static final long WARM_UP_MILLIS = 10_000;

  Optional<Suspect> run() {
    List<Integer> peers = peers();
    if (peers.size() < SkewCheck.FEWEST_TASKS) {
      return Optional.empty();
    }
    long usual = Distribution.of(peers.stream().mapToLong(this::millis)).median();
    List<Integer> slow = peers.stream().filter(task -> isSlow(task, usual)).toList();
    if (slow.isEmpty()) {
      return Optional.empty();
    }
    Map<Measure, Long> medians = new EnumMap<>(Measure.class);
    Stream.of(Measure.values())
        .forEach(measure -> medians.put(measure, measure.amongBusy(logged).median()));
    long firstFinish = peers.stream().mapToLong(task -> task(task).finishMillis()).min().orElse(0);
    Predicate<Integer> early = task -> task(task).launchMillis() < firstFinish;
    long warmingUp = Distribution.of(peers.stream().filter(early).mapToLong(this::millis)).median();
    Set<Integer> stragglers =
        slow.stream()
            .filter(task -> hasUsualLoad(task, medians))
            .filter(task -> !early.test(task) || isSlow(task, Math.min(warmingUp, WARM_UP_MILLIS)))
            .collect(Collectors.toSet());
    long cost = whatIf.savedIfTasksTook(task -> stragglers.contains(task) ? usual : millis(task));
    long slowest = stragglers.stream().mapToLong(this::millis).max().orElse(0);
    long stageMillis = logged.stage().completedMillis() - logged.stage().submittedMillis();
    if (cost < Math.max(LEAST_WAIT_MILLIS / 2, stageMillis / 10)) {
      return Optional.empty();
    }
    String seen =
        "%d of %d tasks took up to %s against a median of %s, with about as much data as the rest."
            .formatted(
                stragglers.size(),
                logged.details().size(),
                MILLIS.format((double) slowest),
                MILLIS.format((double) usual));
    return Optional.of(
        new Suspect(
            new Finding(Finding.Kind.STRAGGLER, cost, seen, advice(stragglers), null, null), cost));
  }

  /** Tasks with nothing to read finish at once, and would make any real task look slow. */
  private List<Integer> peers() {
    List<Integer> all = IntStream.range(0, logged.details().size()).boxed().toList();
    List<Integer> busy =
        all.stream()
            .filter(task -> Stream.of(Measure.values()).anyMatch(m -> m.of(logged, task) > 0))
            .toList();
    return busy.isEmpty() ? all : busy;
  }

  private boolean isSlow(int task, long usual) {
    return millis(task) >= Math.max(SkewCheck.FACTOR * usual, usual + LEAST_WAIT_MILLIS);
  }

  private boolean hasUsualLoad(int task, Map<Measure, Long> medians) {
    return medians.entrySet().stream()
        .allMatch(median -> median.getKey().of(logged, task) <= 2 * median.getValue());
  }

  private String advice(Set<Integer> stragglers) {
    List<TaskDetail> details = stragglers.stream().map(logged.details()::get).toList();
    long gc = details.stream().mapToLong(TaskDetail::gcMillis).sum();
    long all = stragglers.stream().mapToLong(this::millis).sum();
    if (3 * gc >= all) {
      return "Garbage collection took %d%% of that time. Raise spark.executor.memory, or cache less."
          .formatted(Math.min(100, 100 * gc / all));
    }
    String host = details.get(0).host();
    boolean oneOfMany =
        details.stream().allMatch(detail -> detail.host().equals(host))
            && logged.details().stream().anyMatch(detail -> !detail.host().equals(host));
    return (oneOfMany ? "Check the host " + query.secrets().scrub(host) + ", which ran them. " : "")
        + "If a machine is at fault, spark.speculation=true reruns slow tasks elsewhere; if the same tasks are slow in every run, look for costly rows or calls to other systems.";
  }

  private Task task(int position) {
    return logged.stage().tasks().get(position);
  }

  private long millis(int position) {
    return task(position).durationMillis();
  }
}
