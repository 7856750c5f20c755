package io.skewbench.diagnosis.problems;

import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.Task;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** Finds a stage that lost time to its local disk. */
record DiskCheck(Scene scene) {
  /** Spark logs no time for spills; this rate stands for writing one and merging it back. */
  private static final long SPILLED_BYTES_A_SECOND = 50 << 20;

  private static final long LEAST_SPILL_BYTES = 1 << 20;
  private static final long LEAST_SPILLING_TASK_MILLIS = 500;
  private static final long LEAST_WRITE_COST_MILLIS = 2000;

  Optional<Suspect> spill() {
    Stage stage = scene.stage();
    long spilled = stage.total(Task::spillBytes);
    long longest = stage.largest(task -> task.spillBytes() > 0 ? task.durationMillis() : 0);
    if (spilled < LEAST_SPILL_BYTES || longest < LEAST_SPILLING_TASK_MILLIS) {
      return Optional.empty();
    }
    int spilling = (int) stage.total(task -> task.spillBytes() > 0 ? 1 : 0);
    WhatIf.Cure cure = without(task -> task.spillBytes() * 1000 / SPILLED_BYTES_A_SECOND);
    long moved = Math.max(stage.total(Task::readBytes), stage.total(Task::writeBytes));
    // The assumed rate may be far off, so a spill of much of the data counts whatever it yields.
    long stake = Math.max(cost(cure), 10 * spilled >= moved && moved > 0 ? longest : 0);
    Remedy remedy =
        4 * spilling < stage.tasks().size() || spilling == 1
            ? Remedy.ByHand.EVEN_OUT_THE_SPILLING_TASKS
            : Remedy.ByHand.USE_SMALLER_PARTITIONS;
    return Optional.of(
        new Suspect(
            new Problem.Spill(spilling, stage.tasks().size(), spilled, SPILLED_BYTES_A_SECOND),
            stage.where().site(),
            List.of(remedy),
            cure,
            stake));
  }

  Optional<Suspect> shuffleWrite() {
    Stage stage = scene.stage();
    long writing = stage.total(DiskCheck::writeMillis);
    long all = stage.total(Task::durationMillis);
    WhatIf.Cure cure = without(DiskCheck::writeMillis);
    long cost = 5 * writing < all || writing < LEAST_WRITE_COST_MILLIS ? 0 : cost(cure);
    return cost < LEAST_WRITE_COST_MILLIS
        ? Optional.empty()
        : Optional.of(
            new Suspect(
                new Problem.SlowWrite(
                    stage.total(Task::writeBytes),
                    writing,
                    (int) Math.min(100, 100 * writing / all)),
                stage.where().site(),
                List.of(Remedy.ByHand.SHUFFLE_LESS),
                cure,
                cost));
  }

  private WhatIf.Cure without(ToLongFunction<Task> millis) {
    return WhatIf.Cure.saving(task -> millis.applyAsLong(scene.tasks().get(task)));
  }

  private long cost(WhatIf.Cure cure) {
    return new WhatIf(List.of(scene)).saved(scene, cure, scene.slots());
  }

  private static long writeMillis(Task task) {
    return task.writeNanos() / 1_000_000;
  }
}
