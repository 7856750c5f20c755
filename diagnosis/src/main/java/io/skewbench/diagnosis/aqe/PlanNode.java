package io.skewbench.diagnosis.aqe;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A physical operator, as Spark's {@code SparkPlanInfo} has it and event logs store it.
 *
 * @param metrics the operator's SQL metrics, whose ids tie it to the stage that ran it
 */
public record PlanNode(
    String nodeName, String simpleString, List<PlanNode> children, List<SqlMetric> metrics) {

  private static final Set<String> WRAPPERS =
      Set.of(
          "InputAdapter",
          "Sort",
          "AQEShuffleRead",
          "CustomShuffleReader",
          "ShuffleQueryStage",
          "ReusedExchange");

  /** A metric's name and the id of its accumulator. */
  public record SqlMetric(String name, long accumulatorId) {}

  /** This node and all below it, parents first. */
  List<PlanNode> subtree() {
    List<PlanNode> nodes = new ArrayList<>(List.of(this));
    for (int next = 0; next < nodes.size(); next++) {
      nodes.addAll(nodes.get(next).children);
    }
    return nodes;
  }

  boolean isShuffle() {
    return nodeName.equals("Exchange") || nodeName.startsWith("Exchange(");
  }

  /** Whether what lies below runs in another stage. */
  boolean endsStage() {
    return isShuffle() || nodeName.equals("BroadcastExchange") || nodeName.startsWith("Subquery");
  }

  boolean isShuffledJoin() {
    return children.size() >= 2
        && (nodeName.startsWith("SortMergeJoin") || nodeName.startsWith("ShuffledHashJoin"));
  }

  boolean isBroadcastJoin() {
    return nodeName.startsWith("Broadcast") && nodeName.contains("Join");
  }

  boolean isAggregate() {
    return nodeName.endsWith("Aggregate");
  }

  /**
   * Whether the operator, unless it is a partial aggregate, needs all rows of a key in one task.
   */
  boolean groupsRows() {
    return isShuffledJoin()
        || isAggregate()
        || (nodeName.contains("Window") && !simpleString.endsWith("Partial"))
        || nodeName.contains("MapGroups")
        || nodeName.contains("CoGroup");
  }

  /** Whether it may stand between a shuffle and a join that AQE splits. */
  boolean isWrapper() {
    return !children.isEmpty()
        && (WRAPPERS.contains(nodeName) || nodeName.startsWith("WholeStageCodegen"));
  }

  boolean ranIn(ObservedStage stage) {
    return metrics.stream().anyMatch(metric -> stage.metricIds().contains(metric.accumulatorId));
  }

  List<Long> metricIds(Predicate<String> named) {
    return metrics.stream()
        .filter(metric -> named.test(metric.name))
        .map(SqlMetric::accumulatorId)
        .toList();
  }
}
