package io.skewbench.hudi;

import io.skewbench.core.metrics.Metric;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** An operator of Hudi's Flink pipelines whose parallelism has an option. */
enum HintedOperator {
  WRITER("writers", "write.tasks", "stream_write", Metric.WRITER_TASKS),
  ASSIGNER("assigners", "write.bucket_assign.tasks", "bucket_assigner", Metric.ASSIGNER_TASKS),
  BOOTSTRAPPER(
      "bootstrappers", "write.index_bootstrap.tasks", "index_bootstrap", Metric.BOOTSTRAPPER_TASKS),
  COMPACTOR("compactors", "compaction.tasks", "compact_task", Metric.COMPACTOR_TASKS),
  READER("readers", "read.tasks", "Source: devices", Metric.READER_TASKS);

  final String param;
  final String option;
  final Metric metric;

  /** How its name starts in a job graph. */
  final String graphName;

  HintedOperator(String param, String option, String graphName, Metric metric) {
    this.metric = metric;
    this.param = param;
    this.option = option;
    this.graphName = graphName;
  }

  static Map<String, String> options(Map<HintedOperator, Integer> tasks) {
    Map<String, String> options = new TreeMap<>();
    tasks.forEach((operator, count) -> options.put(operator.option, count.toString()));
    return options;
  }

  /** The hint that follows a table's name; Flink takes its values only as quoted strings. */
  static String hint(Map<HintedOperator, Integer> tasks) {
    return tasks.isEmpty()
        ? ""
        : options(tasks).entrySet().stream()
            .map(option -> "'" + option.getKey() + "'='" + option.getValue() + "'")
            .collect(Collectors.joining(", ", "/*+ OPTIONS(", ") */"));
  }
}
