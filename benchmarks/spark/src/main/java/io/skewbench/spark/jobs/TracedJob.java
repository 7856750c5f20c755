package io.skewbench.spark.jobs;

import io.skewbench.core.forks.Spread;
import io.skewbench.core.metrics.Unit;
import io.skewbench.core.stages.Distribution;
import io.skewbench.core.stages.Stage;
import io.skewbench.diagnosis.aqe.Explanation;
import io.skewbench.diagnosis.aqe.JoinSplit;
import io.skewbench.diagnosis.aqe.ObservedStage;
import io.skewbench.diagnosis.aqe.Reason;
import io.skewbench.diagnosis.aqe.SkewRule;
import io.skewbench.spark.internals.Execution;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A job with the stages that it ran. */
public record TracedJob(Execution execution, List<ObservedStage> observed) {

  private static final Set<Reason> ESTIMATED =
      Set.of(
          Reason.UNDER_THRESHOLD, Reason.UNDER_FACTOR, Reason.UNDER_ADVISORY_SIZE, Reason.UNKNOWN);

  public List<Stage> stages() {
    return observed.stream().map(ObservedStage::stage).toList();
  }

  /**
   * Why AQE left the stage's largest partition whole, as {@code diagnose} would say; empty if it is
   * no join.
   */
  public Optional<Explanation> whyNotSplit(Stage stage) {
    ObservedStage skewed = observed.get(stages().indexOf(stage));
    return JoinSplit.explain(execution.plan(), execution.setup(), skewed, observed)
        .map(this::withExactSizes);
  }

  /**
   * A log shows only what tasks read, which coalescing blurs. A live run has the sizes that AQE
   * itself went by.
   */
  private Explanation withExactSizes(Explanation estimated) {
    List<Explanation.Cause> exact =
        partitionBytes()
            .map(
                sizes ->
                    SkewRule.of(execution.setup().conf())
                        .explain(sizes.max(), sizes.median())
                        .causes())
            .orElse(List.of());
    Stream<Explanation.Cause> others =
        estimated.causes().stream().filter(cause -> !ESTIMATED.contains(cause.reason()));
    return exact.isEmpty()
        ? estimated
        : new Explanation(Stream.concat(others, exact.stream()).toList());
  }

  /** The sizes that {@link #mostSkewedShuffle} shows. */
  public Optional<Distribution> partitionBytes() {
    return mostSkewedShuffle()
        .map(shuffle -> Distribution.of(shuffle.values().stream().mapToLong(size -> size)));
  }

  /** The partitions of the shuffle that has the largest, with AQE's limit; empty without AQE. */
  public Optional<Spread> mostSkewedShuffle() {
    return execution.partitionSizes().stream()
        .max(Comparator.comparingLong(sizes -> LongStream.of(sizes).max().orElse(0)))
        .map(
            sizes -> {
              long limit =
                  SkewRule.of(execution.setup().conf())
                      .limit(Distribution.of(LongStream.of(sizes)).median());
              return new Spread(
                  "Shuffle partitions, as AQE saw them",
                  Unit.BYTES,
                  LongStream.of(sizes).boxed().toList(),
                  limit);
            });
  }
}
