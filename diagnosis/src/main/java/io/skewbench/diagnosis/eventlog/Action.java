package io.skewbench.diagnosis.eventlog;

import io.skewbench.core.secrets.Secrets;
import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.Task;
import io.skewbench.core.stages.Where;
import io.skewbench.diagnosis.aqe.SparkSetup;
import io.skewbench.diagnosis.plans.Fragment;
import io.skewbench.diagnosis.plans.PlanNode;
import io.skewbench.diagnosis.plans.Role;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A SQL execution, or an RDD job outside any. Only its plan's text may still hold secrets.
 *
 * @param endMillis if it has not ended, when its latest task did
 * @param failure why it failed, in a line; empty if it did not
 * @param plan its final plan; null for an RDD job
 * @param spark the version, and the settings in force with all but harmless values redacted
 * @param stages each attempt that ran
 * @param metrics the value of each SQL metric, by its accumulator's id
 * @param secrets for scrubbing any text that is taken from the plan or the tasks
 */
public record Action(
    Where where,
    long startMillis,
    long endMillis,
    String failure,
    @Nullable PlanNode plan,
    SparkSetup spark,
    List<Stage> stages,
    Map<Long, Long> metrics,
    Secrets secrets) {

  /** The rows that it wrote or else, if the top of the plan counts them, that it gave. */
  public OptionalLong outputRows() {
    long written = stages.stream().mapToLong(stage -> stage.total(Task::outputRows)).sum();
    if (written > 0) {
      return OptionalLong.of(written);
    }
    for (PlanNode node = plan;
        node != null;
        node = node.children().size() == 1 ? node.children().get(0) : null) {
      if (!node.metricIds(PlanNode.SqlMetric::countsRows).isEmpty()) {
        return OptionalLong.of(sum(Stream.of(node), PlanNode.SqlMetric::countsRows));
      } else if (node.nodeName().contains("Limit")
          || node.nodeName().startsWith("TakeOrdered")
          || node.is(Role.GROUPS)) {
        break;
      }
    }
    return OptionalLong.empty();
  }

  /** The pieces that AQE cut skewed partitions into. */
  public long splits() {
    return sum(nodes(), "number of skewed partition splits"::equals);
  }

  /** The joins between two shuffles. */
  public List<PlanNode> shuffledJoins() {
    return nodes().filter(node -> node.is(Role.SHUFFLED_JOIN)).toList();
  }

  /** The bytes, before compression, of the smallest shuffle that a shuffled join reads. */
  public OptionalLong smallestJoinInput() {
    return stages.stream()
        .flatMap(stage -> fragment(stage).inputs().stream())
        .filter(input -> input.above().stream().anyMatch(node -> node.is(Role.SHUFFLED_JOIN)))
        .flatMapToLong(input -> input.dataBytes(stages).stream())
        .min();
  }

  /** One of its stages, with the part of the plan that it ran. */
  public Fragment fragment(Stage stage) {
    return Fragment.of(plan, stage, stages);
  }

  private Stream<PlanNode> nodes() {
    return Stream.ofNullable(plan).flatMap(top -> top.subtree().stream());
  }

  private long sum(Stream<PlanNode> nodes, Predicate<String> named) {
    return nodes
        .flatMap(node -> node.metricIds(named).stream())
        .distinct()
        .mapToLong(id -> metrics.getOrDefault(id, 0L))
        .sum();
  }
}
