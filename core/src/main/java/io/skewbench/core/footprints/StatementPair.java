package io.skewbench.core.footprints;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A statement, or an RDD job, on both sides. The stages are those of each side's typical run.
 *
 * @param name unique within the job
 * @param baseMillis its time in each run in which it succeeded; like {@code headMillis}
 * @param failure why it failed in a run of HEAD
 */
public record StatementPair(
    String name,
    List<Long> baseMillis,
    List<Long> headMillis,
    @Nullable String failure,
    List<StagePair> stages,
    List<PlanChange> changes) {

  public Footprint base() {
    return total(StagePair::base);
  }

  public Footprint head() {
    return total(StagePair::head);
  }

  /** How the quantity would have grown from the input alone: by its stages, each with its share. */
  public double growth(ToLongFunction<Footprint> quantity) {
    double before = 0;
    double expected = 0;
    for (StagePair stage : stages) {
      double own = stage.base() == null ? 0 : (double) quantity.applyAsLong(stage.base());
      before += own;
      expected += own * stage.growth();
    }
    return before > 0
        ? expected / before
        : stages.stream().mapToDouble(StagePair::growth).max().orElse(1);
  }

  private Footprint total(Function<StagePair, @Nullable Footprint> side) {
    return stages.stream()
        .map(side)
        .filter(Objects::nonNull)
        .reduce(Footprint.NONE, Footprint::plus);
  }
}
