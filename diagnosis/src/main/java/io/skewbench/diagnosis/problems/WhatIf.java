package io.skewbench.diagnosis.problems;

import io.skewbench.core.stages.Projection;
import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.Task;
import io.skewbench.diagnosis.eventlog.LoggedStage;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Projects a stage with shorter tasks onto the slots that it had. */
final class WhatIf {
  private final Stage stage;
  private final int slots;

  WhatIf(LoggedStage logged) {
    stage = logged.stage();
    int peak = peakConcurrency(stage.tasks());
    slots = logged.clusterSlots() > 0 ? Math.min(logged.clusterSlots(), peak) : peak;
  }

  int slots() {
    return slots;
  }

  /** The time saved if each task, by position, took this long instead. */
  long savedIfTasksTook(IntToLongFunction millis) {
    return saved(
        IntStream.range(0, stage.tasks().size())
            .mapToObj(task -> lasting(stage.tasks().get(task), millis.applyAsLong(task))));
  }

  /** The time saved if these tasks' work were shared by all slots. */
  long savedIfSplit(Set<Integer> positions) {
    long work =
        positions.stream().mapToLong(task -> stage.tasks().get(task).durationMillis()).sum();
    return saved(
        Stream.concat(
            Collections.nCopies(slots, new Task(-1, 0, work / slots, 0, 0, 0, 0)).stream(),
            IntStream.range(0, stage.tasks().size())
                .filter(task -> !positions.contains(task))
                .mapToObj(stage.tasks()::get)));
  }

  private long saved(Stream<Task> tasks) {
    Stage changed =
        new Stage(stage.id(), stage.attempt(), stage.name(), List.of(), 0, 1, tasks.toList());
    return Math.max(
        0,
        Projection.makespanMillis(List.of(stage), slots)
            - Projection.makespanMillis(List.of(changed), slots));
  }

  private static Task lasting(Task task, long millis) {
    return millis == task.durationMillis() ? task : new Task(task.index(), 0, millis, 0, 0, 0, 0);
  }

  private static int peakConcurrency(List<Task> tasks) {
    long[] launches = tasks.stream().mapToLong(Task::launchMillis).sorted().toArray();
    long[] finishes = tasks.stream().mapToLong(Task::finishMillis).sorted().toArray();
    int peak = 1;
    int finished = 0;
    for (int launched = 0; launched < launches.length; launched++) {
      while (finished < launched && finishes[finished] <= launches[launched]) {
        finished++;
      }
      peak = Math.max(peak, launched + 1 - finished);
    }
    return peak;
  }
}
