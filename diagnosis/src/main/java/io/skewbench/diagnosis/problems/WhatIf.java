package io.skewbench.diagnosis.problems;

import io.skewbench.core.stages.Projection;
import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.Task;
import io.skewbench.diagnosis.aqe.Packing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntToLongFunction;

/** Projects an action's tasks onto any number of slots, as they were or with one stage cured. */
final class WhatIf {
  /** AQE makes no task smaller than this by default. */
  private static final long SMALLEST_TASK_BYTES = 1 << 20;

  private final List<Scene> scenes;
  private final Map<Integer, Long> uncured = new HashMap<>();

  /**
   * A change to a stage's tasks, each known by its position.
   *
   * @param saved the time that a task no longer takes
   * @param spread the tasks whose work all slots would share
   */
  record Cure(IntToLongFunction saved, Set<Integer> spread) {
    static final Cure NONE = spreading(Set.of());

    static Cure spreading(Set<Integer> positions) {
      return new Cure(task -> 0, positions);
    }

    static Cure saving(IntToLongFunction millis) {
      return new Cure(millis, Set.of());
    }
  }

  WhatIf(List<Scene> scenes) {
    this.scenes = scenes;
  }

  /** How long the action's tasks would take. */
  long millis(int slots) {
    return uncured.computeIfAbsent(slots, count -> makespan(count, scene -> Cure.NONE));
  }

  /** How much sooner they would end with the cure. */
  long saved(Scene cured, Cure cure, int slots) {
    return Math.max(
        0,
        millis(slots)
            - makespan(
                slots, scene -> scene.stage().id() == cured.stage().id() ? cure : Cure.NONE));
  }

  private long makespan(int slots, Function<Scene, Cure> cures) {
    return Projection.makespanMillis(
        scenes.stream().map(scene -> projected(scene, cures.apply(scene), slots)).toList(), slots);
  }

  private static Stage projected(Scene scene, Cure cure, int slots) {
    List<Task> tasks = new ArrayList<>();

    for (int position = 0; position < scene.tasks().size(); position++) {
      if (!cure.spread().contains(position)) {
        addTask(
            tasks,
            scene,
            position,
            Math.max(0, scene.millis(position) - cure.saved().applyAsLong(position)),
            slots);
      }
    }
    // Last and in small pieces, so that they fill whatever the other tasks leave free.
    addPieces(
        tasks,
        cure.spread().stream().mapToLong(scene::millis).sum(),
        cure.spread().isEmpty() ? 0 : 4 * slots);
    return scene.stage().withTasks(tasks);
  }

  /** On more slots AQE packs fewer partitions into a task, but it leaves each partition whole. */
  private static void addTask(List<Task> tasks, Scene scene, int position, long millis, int slots) {
    Packing packing = scene.packing().orElse(null);
    if (packing == null
        || slots <= scene.tasks().size()
        || slots <= scene.slots()
        || packing.alone().contains(position)
        || !scene.spark().packsBySlots()) {
      addPieces(tasks, millis, 1);
      return;
    }
    long bytes = Math.max(1, scene.tasks().get(position).readBytes());
    long whole =
        position == packing.position() ? millis * Math.min(packing.largest(), bytes) / bytes : 0;
    long piece =
        Math.max(
            Math.max(SMALLEST_TASK_BYTES, packing.typical()),
            scene.stage().total(Task::readBytes) / slots);
    addPieces(tasks, whole, whole > 0 ? 1 : 0);
    addPieces(tasks, millis - whole, (int) Math.max(1, bytes / piece));
  }

  private static void addPieces(List<Task> tasks, long millis, int count) {
    for (int piece = 0; piece < count; piece++) {
      tasks.add(new Task(tasks.size(), 0, (millis + piece) / count, 0, 0, 0, 0));
    }
  }
}
