package io.skewbench.diagnosis.plans;

import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.Task;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An exchange that a stage reads.
 *
 * @param above the operators from the top of the stage down to the exchange, which is left out
 */
public record Shuffle(PlanNode exchange, List<PlanNode> above) {
  private static final Pattern PARTITIONS =
      Pattern.compile(
          ", (\\d{1,9})(?:, \\w+Mode)?\\)(?:, [A-Za-z]+[A-Z_]|, \\[|, true|, false|\\s*$)");

  public boolean isAdaptive() {
    return above.stream().anyMatch(node -> node.nodeName().equals("ShuffleQueryStage"));
  }

  /** Whether the query asked for it, rather than the planner. */
  public boolean isExplicit() {
    return says("REPARTITION") || isRebalance();
  }

  public boolean isRebalance() {
    return says("REBALANCE");
  }

  public boolean isSingle() {
    return exchange.simpleString().toLowerCase(Locale.ROOT).contains("singlepartition");
  }

  public boolean isRange() {
    return exchange.simpleString().contains("rangepartitioning(");
  }

  /** The number of partitions before any coalescing; 0 if the plan does not say. */
  public int partitions() {
    Matcher count = PARTITIONS.matcher(exchange.simpleString());
    return count.find() ? Integer.parseInt(count.group(1)) : 0;
  }

  /** Whether AQE packed neighbouring partitions into one task. */
  public boolean isCoalesced() {
    return readerSays("coalesced");
  }

  /** Whether AQE cut some partitions into pieces. */
  public boolean isSplit() {
    return readerSays("skewed");
  }

  /** Whether a task reads what one mapper wrote, rather than a range of keys. */
  public boolean isReadByMapper() {
    return readerSays("local");
  }

  /** The operator that the rows were shuffled for, if the planner had one in mind. */
  public Optional<PlanNode> consumer() {
    Optional<PlanNode> grouping = lowest(PlanNode::groupsRows);
    Optional<PlanNode> join = lowest(PlanNode::isJoin);
    // A join that AQE made a broadcast is the reason for its shuffle, whatever groups above it.
    boolean joinFirst =
        join.isPresent() && below(join.get()).stream().noneMatch(PlanNode::groupsRows);
    return joinFirst && (!isExplicit() || grouping.isEmpty()) ? join : grouping;
  }

  /** The operators below one of {@link #above}, down to the exchange. */
  public List<PlanNode> below(PlanNode operator) {
    return above.subList(above.indexOf(operator) + 1, above.size());
  }

  /** The operators above one of {@link #above}, from the top of the stage. */
  public List<PlanNode> over(PlanNode operator) {
    return above.subList(0, above.indexOf(operator));
  }

  public boolean isLeftOf(PlanNode join) {
    return below(join).stream().findFirst().orElse(exchange).equals(join.children().get(0));
  }

  public List<Long> readMetrics() {
    return exchange.metricIds(PlanNode.SqlMetric::countsBytesRead);
  }

  /** The stages that wrote it. */
  public List<Stage> writers(List<Stage> stages) {
    List<Long> written = exchange.metricIds("shuffle bytes written"::equals);
    return stages.stream()
        .filter(stage -> written.stream().anyMatch(stage.metrics()::containsKey))
        .toList();
  }

  /** What each mapper wrote, in ascending order; empty if none of the stages wrote it. */
  public long[] bytesWritten(List<Stage> stages) {
    return writers(stages).stream()
        .flatMap(stage -> stage.tasks().stream())
        .collect(Collectors.toMap(Task::index, Task::writeBytes, Math::max))
        .values()
        .stream()
        .mapToLong(Long::longValue)
        .sorted()
        .toArray();
  }

  /** Its bytes before compression, which is what AQE holds against the broadcast threshold. */
  public OptionalLong dataBytes(List<Stage> stages) {
    List<Long> size = exchange.metricIds("data size"::equals);
    return stages.stream()
        .flatMap(stage -> size.stream().flatMap(id -> Stream.ofNullable(stage.metrics().get(id))))
        .mapToLong(Long::longValue)
        .filter(bytes -> bytes > 0)
        .max();
  }

  private Optional<PlanNode> lowest(Predicate<PlanNode> kind) {
    return above.stream().filter(kind).reduce((upper, lower) -> lower);
  }

  /** Photon gives a shuffle's origin on the node above it. */
  private boolean says(String origin) {
    return exchange.simpleString().contains(", " + origin)
        || above.stream()
            .anyMatch(
                node -> node.is(Role.HANDOVER) && node.simpleString().contains("Stage " + origin));
  }

  private boolean readerSays(String word) {
    return above.stream()
        .anyMatch(node -> node.is(Role.READER) && node.simpleString().contains(word));
  }
}
