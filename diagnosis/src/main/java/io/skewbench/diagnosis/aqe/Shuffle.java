package io.skewbench.diagnosis.aqe;

import io.skewbench.core.stages.Task;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * An exchange that a stage reads.
 *
 * @param above the operators from the top of the stage down to the exchange, which is left out
 */
record Shuffle(PlanNode exchange, List<PlanNode> above) {
  private static final Pattern PARTITIONS = Pattern.compile(", (\\d{1,9})\\)(?:, [A-Z\\[]|$)");

  boolean isAdaptive() {
    return above.stream().anyMatch(node -> node.nodeName().equals("ShuffleQueryStage"));
  }

  /** Whether the query asked for it, rather than the planner. */
  boolean isExplicit() {
    return exchange.simpleString().contains("), REPARTITION")
        || exchange.simpleString().contains("), REBALANCE");
  }

  /** The number of partitions before any coalescing; 0 if the plan does not say. */
  int partitions() {
    Matcher count = PARTITIONS.matcher(exchange.simpleString());
    return count.find() ? Integer.parseInt(count.group(1)) : 0;
  }

  boolean isCoalesced() {
    return above.stream()
        .anyMatch(node -> node.isWrapper() && node.simpleString().contains("coalesced"));
  }

  /** The operators below one of {@link #above}, down to the exchange. */
  List<PlanNode> below(PlanNode operator) {
    return above.subList(above.indexOf(operator) + 1, above.size());
  }

  List<Long> readMetrics() {
    return exchange.metricIds(ObservedStage::countsBytesRead);
  }

  /** What each of the stage's tasks read from this exchange alone, if that was recorded. */
  Optional<long[]> bytesRead(ObservedStage stage) {
    if (stage.bytesRead().isEmpty() || readMetrics().isEmpty()) {
      return Optional.empty();
    }
    long[] bytes = new long[stage.stage().tasks().size()];
    for (long metric : readMetrics()) {
      long[] updates = stage.bytesRead().get(metric);
      if (updates != null) {
        Arrays.setAll(bytes, task -> bytes[task] + updates[task]);
      }
    }
    return Optional.of(bytes);
  }

  /**
   * What each mapper wrote, in ascending order; empty if none of the stages wrote this exchange.
   */
  long[] bytesWritten(List<ObservedStage> stages) {
    List<Long> written = exchange.metricIds(name -> name.equals("shuffle bytes written"));
    return stages.stream()
        .filter(stage -> written.stream().anyMatch(stage.metricIds()::contains))
        .flatMap(stage -> stage.stage().tasks().stream())
        .collect(Collectors.toMap(Task::index, Task::writeBytes, Math::max))
        .values()
        .stream()
        .mapToLong(Long::longValue)
        .sorted()
        .toArray();
  }
}
