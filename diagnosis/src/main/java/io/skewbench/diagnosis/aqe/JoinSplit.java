package io.skewbench.diagnosis.aqe;

import io.skewbench.core.Refusal;
import io.skewbench.diagnosis.aqe.Explanation.Cause;
import io.skewbench.diagnosis.plans.Fragment;
import io.skewbench.diagnosis.plans.PlanNode;
import io.skewbench.diagnosis.plans.Role;
import io.skewbench.diagnosis.plans.Shuffle;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Why AQE did not split a skewed join. */
public final class JoinSplit {
  private JoinSplit() {}

  /**
   * Explains the data of one task.
   *
   * @param position the task's place among those of the fragment's stage
   * @return empty if the task's largest input does not go to a join
   */
  public static Optional<Explanation> explain(Fragment fragment, int position, SparkSetup spark) {
    return fragment
        .input(position)
        .flatMap(Shuffle::consumer)
        .filter(PlanNode::isJoin)
        .map(join -> new Explanation(causes(fragment, position, join, spark)));
  }

  private static List<Cause> causes(
      Fragment fragment, int position, PlanNode join, SparkSetup spark) {
    List<Shuffle> suspects = fragment.suspects(position);
    Shuffle input = suspects.get(0);
    PlanObstacles obstacles = new PlanObstacles(fragment, join, spark);
    List<Cause> causes =
        new ArrayList<>(
            join.is(Role.SHUFFLED_JOIN)
                ? obstacles.shuffled(suspects)
                : obstacles.broadcast(input));
    // Sizes are beside the point where only a rewrite helps.
    if (causes.stream().noneMatch(cause -> cause.settings().isEmpty())) {
      long[] written = suspects.size() == 1 ? input.bytesWritten(fragment.all()) : new long[0];
      try {
        SizeObstacles sizes = SizeObstacles.of(fragment, position, input, written, spark);
        causes.addAll(input.isSplit() ? sizes.afterSplit() : sizes.beforeSplit());
        if (causes.isEmpty()) {
          causes.add(sizes.lastResort());
        }
      } catch (Refusal | NumberFormatException unreadable) {
        causes.add(Cause.of(Obstacle.SETTINGS_UNREADABLE));
      }
    }
    return causes;
  }
}
