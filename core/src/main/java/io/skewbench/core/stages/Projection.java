package io.skewbench.core.stages;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/**
 * How long measured tasks would take on another number of slots. Tasks keep their durations, so
 * this knows nothing of networks, or of cores that slow each other down.
 */
public final class Projection {
  private Projection() {}

  /**
   * The schedule's length plus the time in which no task ran, which is the driver's and serial.
   *
   * <p>A JVM also compiles, collects and passes messages. What of that ran on a spare core is in no
   * task's duration, and is shared among the slots for as long as they are busy.
   */
  public static double millis(Trace trace, double wallMillis, int slots) {
    double driver = Math.max(0, wallMillis - busyMillis(trace.stages()));
    double tasks = (double) trace.total(Task::durationMillis);
    double schedule = (double) makespanMillis(trace.stages(), slots);
    double beside = Math.max(0, trace.cpuMillis() - driver - tasks);
    double busyShare = tasks / Math.max(1, schedule * slots);
    return driver + schedule + beside * busyShare / slots;
  }

  /** Schedules stages first in, first out, and each one's tasks in order on the next free slot. */
  public static long makespanMillis(List<Stage> stages, int slots) {
    PriorityQueue<Long> freeAt = new PriorityQueue<>(Collections.nCopies(slots, 0L));
    List<Stage> ordered =
        stages.stream().sorted(Comparator.comparingLong(Stage::submittedMillis)).toList();
    Map<Integer, Long> doneAt = new HashMap<>();
    long end = 0;
    for (Stage stage : ordered) {
      long ready =
          awaited(stage, ordered).mapToLong(id -> doneAt.getOrDefault(id, 0L)).max().orElse(0);
      long done = ready;
      for (Task task :
          stage.tasks().stream().sorted(Comparator.comparingInt(Task::index)).toList()) {
        long finish = Math.max(ready, freeAt.remove()) + task.durationMillis();
        freeAt.add(finish);
        done = Math.max(done, finish);
      }
      doneAt.put(stage.id(), done);
      end = Math.max(end, done);
    }
    return end;
  }

  /**
   * A stage without parents still waited for what the driver ran before it, such as a broadcast.
   */
  private static Stream<Integer> awaited(Stage stage, List<Stage> all) {
    return stage.parents().isEmpty()
        ? all.stream()
            .filter(other -> other.completedMillis() <= stage.submittedMillis())
            .map(Stage::id)
        : stage.parents().stream();
  }

  private static long busyMillis(List<Stage> stages) {
    long busy = 0;
    long coveredUntil = Long.MIN_VALUE;
    for (Task task :
        stages.stream()
            .flatMap(stage -> stage.tasks().stream())
            .sorted(Comparator.comparingLong(Task::launchMillis))
            .toList()) {
      busy += Math.max(0, task.finishMillis() - Math.max(coveredUntil, task.launchMillis()));
      coveredUntil = Math.max(coveredUntil, task.finishMillis());
    }
    return busy;
  }
}
