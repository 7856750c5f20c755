package io.skewbench.diagnosis.problems;

import static io.skewbench.core.metrics.Unit.BYTES;
import static io.skewbench.core.metrics.Unit.MILLIS;

import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.Task;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** Finds a stage that lost time to its local disk. */
record DiskCheck(Stage stage, WhatIf whatIf) {
  /** Spark logs no time for spills; this rate stands for writing one and merging it back. */
  private static final long SPILLED_BYTES_A_SECOND = 50 << 20;

  private static final long LEAST_SPILL_BYTES = 1 << 20;
  private static final long LEAST_SPILLING_TASK_MILLIS = 500;
  private static final long LEAST_WRITE_COST_MILLIS = 2000;

  Optional<Suspect> spill() {
    long spilled = stage.total(Task::spillBytes);
    List<Task> spilling = stage.tasks().stream().filter(task -> task.spillBytes() > 0).toList();
    long longest = spilling.stream().mapToLong(Task::durationMillis).max().orElse(0);
    if (spilled < LEAST_SPILL_BYTES || longest < LEAST_SPILLING_TASK_MILLIS) {
      return Optional.empty();
    }
    long cost = savedWithout(task -> task.spillBytes() * 1000 / SPILLED_BYTES_A_SECOND);
    long moved = Math.max(stage.total(Task::readBytes), stage.total(Task::writeBytes));
    String seen =
        "%d of %d tasks spilled %s to disk. Spark logs no time for that; the cost assumes %s/s."
            .formatted(
                spilling.size(),
                stage.tasks().size(),
                BYTES.format((double) spilled),
                BYTES.format((double) SPILLED_BYTES_A_SECOND));
    String advice =
        4 * spilling.size() < stage.tasks().size()
            ? "Only a few tasks spilled: even out their input first, or give each core more memory."
            : "Use more partitions (spark.sql.shuffle.partitions, or a smaller advisory size under AQE), or give each core more memory.";
    // The assumed rate may be far off, so a spill of much of the data counts whatever it yields.
    long stake = 10 * spilled >= moved && moved > 0 ? Math.max(cost, longest) : cost;
    return Optional.of(
        new Suspect(new Finding(Finding.Kind.SPILL, cost, seen, advice, null, null), stake));
  }

  Optional<Suspect> shuffleWrite() {
    long writing = stage.total(DiskCheck::writeMillis);
    long all = stage.total(Task::durationMillis);
    long cost = 5 * writing < all ? 0 : savedWithout(DiskCheck::writeMillis);
    if (cost < LEAST_WRITE_COST_MILLIS) {
      return Optional.empty();
    }
    String seen =
        "Writing %s of shuffle files took %s, %d%% of the tasks' time."
            .formatted(
                BYTES.format((double) stage.total(Task::writeBytes)),
                MILLIS.format((double) writing),
                Math.min(100, 100 * writing / all));
    String advice =
        "Shuffle fewer rows or columns, or measure a larger spark.shuffle.file.buffer. Up to 200 partitions, each running task holds that buffer and 64 KiB of heap for every partition.";
    return Optional.of(
        new Suspect(new Finding(Finding.Kind.SHUFFLE_WRITE, cost, seen, advice, null, null), cost));
  }

  private long savedWithout(ToLongFunction<Task> millis) {
    return whatIf.savedIfTasksTook(
        position -> {
          Task task = stage.tasks().get(position);
          return Math.max(0, task.durationMillis() - millis.applyAsLong(task));
        });
  }

  private static long writeMillis(Task task) {
    return task.writeNanos() / 1_000_000;
  }
}
