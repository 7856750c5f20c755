package io.skewbench.diagnosis.plans;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.skewbench.core.stages.Stage;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A physical operator, as Spark's {@code SparkPlanInfo} has it and event logs store it. Its text is
 * the user's and may hold secrets.
 *
 * @param metrics the operator's SQL metrics, whose ids tie it to the stage that ran it
 * @param location a scan's files, which its description may abbreviate; else empty
 */
public record PlanNode(
    String nodeName,
    String simpleString,
    List<PlanNode> children,
    List<SqlMetric> metrics,
    String location,
    Role role) {
  private static final Set<Role> WRAPPERS =
      EnumSet.of(Role.PLUMBING, Role.SORT, Role.READER, Role.HANDOVER);

  /** A metric's name and the id of its accumulator. */
  public record SqlMetric(String name, long accumulatorId) {
    /** Whether a metric of this name counts the bytes read from one shuffle. */
    public static boolean countsBytesRead(String name) {
      return name.equals("local bytes read") || name.equals("remote bytes read");
    }

    /** Whether it counts the rows that an operator made. */
    public static boolean countsRows(String name) {
      return name.equals("number of output rows") || name.equals("output rows");
    }
  }

  @JsonCreator
  public static PlanNode of(
      @JsonProperty("nodeName") String nodeName,
      @JsonProperty("simpleString") String simpleString,
      @JsonProperty("children") List<PlanNode> children,
      @JsonProperty("metrics") List<SqlMetric> metrics,
      @JsonProperty("metadata") Map<String, String> metadata) {
    return new PlanNode(
        nodeName,
        simpleString,
        children,
        metrics,
        metadata.getOrDefault("Location", ""),
        Role.of(nodeName));
  }

  /** This node and all below it, parents first. */
  public List<PlanNode> subtree() {
    List<PlanNode> nodes = new ArrayList<>(List.of(this));
    for (int next = 0; next < nodes.size(); next++) {
      nodes.addAll(nodes.get(next).children);
    }
    return nodes;
  }

  public boolean is(Role wanted) {
    return role == wanted;
  }

  public boolean isJoin() {
    return children.size() >= 2 && (is(Role.SHUFFLED_JOIN) || is(Role.BROADCAST_JOIN));
  }

  /** Whether the operator needs all rows of a key in one task. */
  public boolean groupsRows() {
    return switch (role) {
      case SHUFFLED_JOIN, GROUPS -> true;
      case AGGREGATE ->
          !simpleString.contains("functions=[partial_") && !simpleString.contains("[Partial]");
      case WINDOW -> !simpleString.strip().endsWith("Partial");
      default -> false;
    };
  }

  /** Whether it may stand between a shuffle and a join that AQE splits. */
  public boolean isWrapper() {
    return !children.isEmpty() && WRAPPERS.contains(role);
  }

  public List<Long> metricIds(Predicate<String> named) {
    return metrics.stream()
        .filter(metric -> named.test(metric.name))
        .map(SqlMetric::accumulatorId)
        .toList();
  }

  /** Whether what lies below runs in another stage. */
  boolean endsStage() {
    return is(Role.SHUFFLE) || is(Role.SIDE_JOB);
  }

  boolean ranIn(Stage stage) {
    return metrics.stream().anyMatch(metric -> stage.metrics().containsKey(metric.accumulatorId));
  }

  /** Its name without a table, a codegen id or AQE's marks. */
  public String title() {
    return nodeName.replaceFirst("^Execute ", "").replaceFirst("(?s)[ (].*", "");
  }
}
