package io.skewbench.flink.cluster;

import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.runtime.executiongraph.AccessExecutionJobVertex;

/**
 * A chain of operators in a finished job's graph.
 *
 * @param name its operators' names, joined by arrows
 * @param recordsIn what each subtask received from other vertices
 */
public record Vertex(String name, List<Long> recordsIn) {

  static Vertex of(AccessExecutionJobVertex vertex) {
    return new Vertex(
        vertex.getName(),
        Stream.of(vertex.getTaskVertices())
            .map(subtask -> subtask.getCurrentExecutionAttempt().getIOMetrics().getNumRecordsIn())
            .toList());
  }

  /** Whether one of its operators has a name that starts so. */
  public boolean runs(String operator) {
    return Stream.of(name.split(" -> ")).anyMatch(chained -> chained.startsWith(operator));
  }

  public int parallelism() {
    return recordsIn.size();
  }

  public long records() {
    return recordsIn.stream().mapToLong(records -> records).sum();
  }
}
