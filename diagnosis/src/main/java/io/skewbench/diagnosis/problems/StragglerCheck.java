package io.skewbench.diagnosis.problems;

import io.skewbench.core.stages.Distribution;
import io.skewbench.core.stages.Skew;
import io.skewbench.core.stages.Task;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds tasks that took far longer than their share of the data accounts for. */
record StragglerCheck(Scene scene) {
  private static final long LEAST_WAIT_MILLIS = 2000;

  /** The most that loading classes and compiling code is taken to add to a stage's first tasks. */
  private static final long WARM_UP_MILLIS = 10_000;

  private static final List<ToLongFunction<Task>> DATA =
      List.of(Task::bytes, Task::rows, task -> task.writeBytes() + task.outputBytes());

  Optional<Suspect> run() {
    if (scene.stage().largest(Task::durationMillis) < LEAST_WAIT_MILLIS) {
      return Optional.empty();
    }
    List<Integer> peers = scene.busy();
    long usual = median(peers.stream(), Task::durationMillis);
    long firstFinish = peers.stream().mapToLong(task -> task(task).finishMillis()).min().orElse(0);
    Predicate<Integer> early = task -> task(task).launchMillis() < firstFinish;
    long warmingUp =
        Math.min(WARM_UP_MILLIS, median(peers.stream().filter(early), Task::durationMillis));
    Set<Integer> slow =
        peers.stream()
            .filter(task -> isSlow(task, usual) && (!early.test(task) || isSlow(task, warmingUp)))
            .collect(Collectors.toCollection(HashSet::new));
    for (ToLongFunction<Task> amount : DATA) {
      long median = slow.isEmpty() ? 0 : median(peers.stream(), amount);
      slow.removeIf(
          task -> accountsFor(amount.applyAsLong(task(task)), median, scene.millis(task), usual));
    }
    WhatIf.Cure cure =
        WhatIf.Cure.saving(task -> slow.contains(task) ? scene.millis(task) - usual : 0);
    long cost = slow.isEmpty() ? 0 : new WhatIf(List.of(scene)).saved(scene, cure, scene.slots());
    if (cost
        < Math.max(
            LEAST_WAIT_MILLIS / 2,
            (scene.stage().completedMillis() - scene.stage().submittedMillis()) / 10)) {
      return Optional.empty();
    }
    LongSummaryStatistics millis = slow.stream().mapToLong(scene::millis).summaryStatistics();
    int gcPercent =
        (int)
            Math.min(
                100,
                100
                    * slow.stream().mapToLong(task -> task(task).gcMillis()).sum()
                    / millis.getSum());
    return Optional.of(
        new Suspect(
            new Problem.Straggler(
                slow.size(),
                scene.tasks().size(),
                millis.getMax(),
                usual,
                gcPercent,
                onlyHost(slow)),
            scene.stage().where().site(),
            List.of(
                gcPercent >= 33
                    ? Remedy.ByHand.ADD_MEMORY
                    : Remedy.ByHand.FIND_THE_SLOW_MACHINE_OR_ROWS),
            cure,
            cost));
  }

  /** Whether a task's data is skewed, or is more than usual and about in step with its time. */
  private static boolean accountsFor(long amount, long median, long millis, long usual) {
    return Skew.exceeds((double) amount, (double) median)
        || (amount > 2 * median && (double) millis * median < 2.0 * usual * amount);
  }

  private String onlyHost(Set<Integer> slow) {
    List<String> hosts = slow.stream().map(task -> task(task).host()).distinct().toList();
    return hosts.size() == 1
            && scene.tasks().stream().anyMatch(task -> !hosts.contains(task.host()))
        ? scene.action().secrets().scrub(hosts.get(0))
        : "";
  }

  private boolean isSlow(int task, long usual) {
    return Skew.exceeds((double) scene.millis(task), (double) usual)
        && scene.millis(task) >= usual + LEAST_WAIT_MILLIS;
  }

  private long median(Stream<Integer> tasks, ToLongFunction<Task> amount) {
    return Distribution.of(tasks.map(this::task).mapToLong(amount)).median();
  }

  private Task task(int position) {
    return scene.tasks().get(position);
  }
}
