package io.skewbench.flink.agg;

import io.skewbench.flink.cluster.Vertex;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What the planner made of an aggregation, read from the operators of the job that ran. */
record AggregationGraph(List<Vertex> vertices) {
  private static final List<String> KEYED =
      List.of("GroupAggregate", "GlobalGroupAggregate", "IncrementalGroupAggregate");

  boolean batched() {
    return runs("MiniBatchAssigner");
  }

  boolean twoPhases() {
    return runs("LocalGroupAggregate") && runs("GlobalGroupAggregate");
  }

  boolean split() {
    return keyed().count() > 1;
  }

  /** Of the aggregations behind an exchange, the one that received the most records. */
  Vertex mostLoaded() {
    return keyed().max(Comparator.comparingLong(Vertex::records)).orElseThrow();
  }

  /** The busiest subtask over the median one. An idle median counts as one record. */
  static double skew(List<Long> records) {
    List<Long> sorted = records.stream().sorted().toList();
    double median = (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2.0;
    return sorted.get(sorted.size() - 1) / Math.max(1, median);
  }

  private Stream<Vertex> keyed() {
    return vertices.stream().filter(vertex -> KEYED.stream().anyMatch(vertex::runs));
  }

  private boolean runs(String operator) {
    return vertices.stream().anyMatch(vertex -> vertex.runs(operator));
  }
}
