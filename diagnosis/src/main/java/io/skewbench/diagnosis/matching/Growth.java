package io.skewbench.diagnosis.matching;

import io.skewbench.core.footprints.Footprint;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How many times as many rows HEAD was given, for each of BASE's stages. */
final class Growth {
  /** An input with less than this share of a stage's rows does not decide its size. */
  private static final double LEAST_SHARE = 0.01;

  private final IdentityHashMap<StageSketch, Double> ofSources = new IdentityHashMap<>();
  private final IdentityHashMap<StageSketch, Double> ofStages = new IdentityHashMap<>();

  /** Rows that are read because the job changed are no growth of the input. */
  void match(StatementSketch base, StatementSketch head) {
    for (Pairing.Pair<StageSketch> pair :
        Pairing.of(sources(base), sources(head), StageSketch::source)) {
      StageSketch before = pair.base();
      StageSketch after = pair.head();
      if (before != null && after != null) {
        double growth =
            (double) after.footprint().inputRows() / (double) before.footprint().inputRows();
        ofSources.put(before, after.readsLike(before) ? growth : Math.min(1, growth));
      }
    }
  }

  /**
   * Passes the sources' growth down a run's stages, and from job to job where they share a shuffle.
   * All statements must have been matched.
   */
  void spread(RunSketch run) {
    Map<Integer, StageSketch> earlier = new HashMap<>();
    // Spark numbers a stage after its parents.
    for (StageSketch stage :
        run.stages().sorted(Comparator.comparingInt(StageSketch::id)).toList()) {
      Footprint own = stage.footprint();
      double least = LEAST_SHARE * (double) (own.inputRows() + own.fetchedRows());
      Stream<Double> ofParents =
          stage.parents().stream()
              .map(earlier::get)
              .filter(
                  parent -> parent != null && (double) parent.footprint().shuffleRows() >= least)
              .map(this::of);
      Stream<Double> ofSource =
          Stream.ofNullable(ofSources.get(stage))
              .filter(growth -> (double) own.inputRows() >= least);
      ofStages.put(
          stage, Stream.concat(ofParents, ofSource).max(Comparator.naturalOrder()).orElse(1.0));
      earlier.put(stage.id(), stage);
    }
  }

  double of(StageSketch stage) {
    return ofStages.getOrDefault(stage, 1.0);
  }

  private static List<StageSketch> sources(StatementSketch statement) {
    return statement.stages().stream()
        .filter(stage -> stage.footprint().inputRows() > 0)
        .sorted(Comparator.comparingLong(stage -> -stage.footprint().inputRows()))
        .toList();
  }
}
