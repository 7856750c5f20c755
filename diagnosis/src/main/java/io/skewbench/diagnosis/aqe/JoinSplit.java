package io.skewbench.diagnosis.aqe;

import io.skewbench.core.Refusal;
import io.skewbench.diagnosis.aqe.Explanation.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Why AQE did not split a skewed join: the entry point for event logs and live runs alike. */
public final class JoinSplit {
  private JoinSplit() {}

  /**
   * Explains a stage whose tasks read uneven amounts.
   *
   * @param plan the query's final plan
   * @param skewed a stage with at least one task
   * @param all the query's stages, among them those that wrote the skewed stage's input
   * @return empty if the stage's largest input does not go to a join
   */
  public static Optional<Explanation> explain(
      PlanNode plan, SparkSetup spark, ObservedStage skewed, List<ObservedStage> all) {
    return Fragment.of(plan, skewed)
        .map(fragment -> causes(fragment, spark, skewed, all))
        .filter(causes -> !causes.isEmpty())
        .map(Explanation::new);
  }

  private static List<Cause> causes(
      Fragment fragment, SparkSetup spark, ObservedStage skewed, List<ObservedStage> all) {
    List<Shuffle> suspects = fragment.suspects(skewed, all);
    if (suspects.isEmpty()) {
      return List.of();
    }
    Shuffle input = suspects.get(0);
    Optional<PlanNode> join =
        lowest(input, PlanNode::isShuffledJoin)
            .or(
                () ->
                    lowest(input, PlanNode::isBroadcastJoin)
                        .filter(
                            node -> input.below(node).stream().noneMatch(PlanNode::groupsRows)));
    if (join.isEmpty()) {
      return List.of();
    }
    PlanObstacles obstacles = new PlanObstacles(fragment, join.get(), spark);
    List<Cause> causes = new ArrayList<>();
    if (join.get().isShuffledJoin()) {
      causes.addAll(obstacles.switches(input));
      causes.addAll(obstacles.shape(suspects));
    } else {
      causes.addAll(obstacles.broadcast(input));
    }
    // Sizes are beside the point where only a rewrite helps.
    if (causes.stream().noneMatch(cause -> cause.settings().isEmpty())) {
      boolean wasSplit = join.get().nodeName().contains("skew=true");
      long[] written = suspects.size() == 1 ? input.bytesWritten(all) : new long[0];
      try {
        SizeObstacles sizes = SizeObstacles.of(fragment, input, skewed, written, spark);
        causes.addAll(wasSplit ? sizes.afterSplit() : sizes.beforeSplit());
        if (causes.isEmpty()) {
          causes.add(sizes.lastResort());
        }
      } catch (Refusal | NumberFormatException unreadable) {
        causes.add(
            new Cause(
                Reason.UNKNOWN,
                "The log cannot tell whether the partition was large enough: AQE's settings in it are redacted or unreadable."));
      }
    }
    return causes;
  }

  private static Optional<PlanNode> lowest(Shuffle input, Predicate<PlanNode> kind) {
    return input.above().stream().filter(kind).reduce((upper, lower) -> lower);
  }
}
