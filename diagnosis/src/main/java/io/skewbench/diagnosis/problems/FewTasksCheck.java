package io.skewbench.diagnosis.problems;

import io.skewbench.core.stages.Operator;
import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.Task;
import io.skewbench.diagnosis.aqe.Packing;
import io.skewbench.diagnosis.aqe.SkewRule;
import io.skewbench.diagnosis.aqe.SparkSetup;
import io.skewbench.diagnosis.plans.Role;
import io.skewbench.diagnosis.plans.Shuffle;
import io.skewbench.diagnosis.problems.Problem.Narrowing;
import io.skewbench.diagnosis.problems.Remedy.Aim;
import io.skewbench.diagnosis.problems.Remedy.ByHand;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds a long stage whose work falls on too few tasks to fill the slots. */
record FewTasksCheck(Scene scene) {
  private static final long MUCH_BYTES = 8 << 20;
  private static final long MUCH_ROWS = 500_000;
  private static final long LONG_MILLIS = 1000;

  /** From this time a task is long, however little it read. */
  static final long VERY_LONG_MILLIS = 5000;

  /** So few keys are a fault on any cluster worth having, whatever slots this run had. */
  private static final int FEW_KEYS = 8;

  Optional<Suspect> run() {
    Stage stage = scene.stage();
    long longest = stage.largest(Task::durationMillis);
    boolean much =
        stage.largest(Task::bytes) >= MUCH_BYTES || stage.largest(Task::rows) >= MUCH_ROWS;
    if (!stage.hasAllTasks() || (!much && longest < VERY_LONG_MILLIS)) {
      return Optional.empty();
    }
    List<Integer> busy = scene.busy();
    Narrowing cause = cause(busy.size());
    // A query's own shape narrows it at any size, so the clock has no say in these.
    boolean shape = cause == Narrowing.WINDOW_WITHOUT_PARTITION || cause == Narrowing.FEW_KEYS;
    if (!(shape && busy.size() <= FEW_KEYS)
        && (2 * busy.size() > scene.slots() || longest < LONG_MILLIS)) {
      return Optional.empty();
    }
    int position = scene.fragment().largestTask();
    KeyRemedies keys = new KeyRemedies(scene, position, stage.largest(Task::readBytes), true);
    Problem problem =
        new Problem.FewTasks(
            cause,
            busy.size(),
            stage.tasks().size(),
            scene.slots(),
            stage.total(Task::bytes),
            stage.total(Task::rows),
            longest,
            cause == Narrowing.FEW_KEYS ? keys.explanation().orElse(null) : null);
    return Optional.of(
        new Suspect(
            problem,
            scene.site(position),
            remedies(cause, keys),
            WhatIf.Cure.spreading(Set.copyOf(busy)),
            longest));
  }

  private Narrowing cause(int busy) {
    Stage stage = scene.stage();
    Shuffle input = input().orElse(null);
    if (scene.fragment().first(Role.COALESCE).isPresent()
        || stage.where().operators().contains("coalesce")) {
      return Narrowing.COALESCE;
    } else if (stage.largest(Task::readBytes) == 0) {
      boolean files =
          stage.largest(Task::inputBytes) >= MUCH_BYTES
              && !stage.where().site().node().contains("InMemory");
      return files ? Narrowing.UNSPLITTABLE_FILE : Narrowing.FEW_INPUT_PARTITIONS;
    } else if (input != null && input.isSingle()) {
      return stage.where().site().operator() == Operator.WINDOW
          ? Narrowing.WINDOW_WITHOUT_PARTITION
          : Narrowing.SINGLE_PARTITION;
    } else if (input != null && input.isReadByMapper()) {
      return Narrowing.FEW_INPUT_PARTITIONS;
    } else if (input != null && input.isCoalesced()) {
      return scene
              .packing()
              .filter(packing -> packing.alone().containsAll(scene.busy()))
              .isPresent()
          ? Narrowing.FEW_KEYS
          : Narrowing.PACKED_BY_AQE;
    }
    return 2 * busy <= Math.max(stage.tasks().size(), input == null ? 0 : input.partitions())
        ? Narrowing.FEW_KEYS
        : Narrowing.FEW_PARTITIONS;
  }

  private List<Remedy> remedies(Narrowing cause, KeyRemedies keys) {
    return switch (cause) {
      case WINDOW_WITHOUT_PARTITION ->
          Stream.<Remedy>concat(
                  input().flatMap(Windows::rewrite).map(Remedy.Rewrite::new).stream(),
                  Stream.of(ByHand.PARTITION_THE_WINDOW))
              .toList();
      case SINGLE_PARTITION ->
          List.of(
              input().filter(Shuffle::isExplicit).isPresent()
                  ? ByHand.ASK_FOR_MORE_PARTITIONS
                  : ByHand.AGGREGATE_IN_TWO_STEPS);
      case COALESCE -> List.of(ByHand.REPARTITION_INSTEAD_OF_COALESCE);
      case FEW_KEYS -> keys.remedies();
      case FEW_PARTITIONS ->
          List.of(
              input().filter(shuffle -> !shuffle.isExplicit()).isPresent()
                  ? new Remedy.Settings(
                      Aim.MORE_PARTITIONS,
                      Map.of(SparkSetup.PARTITIONS, Integer.toString(4 * scene.slots())))
                  : ByHand.ASK_FOR_MORE_PARTITIONS);
      case PACKED_BY_AQE -> List.of(new Remedy.Settings(Aim.PACK_LESS, packingLess()));
      case UNSPLITTABLE_FILE -> List.of(ByHand.MAKE_FILES_SPLITTABLE);
      case FEW_INPUT_PARTITIONS -> List.of(ByHand.READ_IN_MORE_PARTITIONS);
    };
  }

  private Map<String, String> packingLess() {
    long bytes = scene.stage().total(Task::readBytes) / scene.slots();
    String size = SkewRule.sizeBelow(bytes);
    return bytes < scene.spark().size(Packing.SMALLEST, 1 << 20) && !scene.spark().isBefore(3, 2)
        ? Map.of(SkewRule.ADVISORY, size, Packing.SMALLEST, size)
        : Map.of(SkewRule.ADVISORY, size);
  }

  private Optional<Shuffle> input() {
    return scene.fragment().input(scene.fragment().largestTask());
  }
}
