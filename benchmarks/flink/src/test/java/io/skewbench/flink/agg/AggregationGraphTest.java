package io.skewbench.flink.agg;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.flink.cluster.Vertex;
import java.util.List;
import org.junit.jupiter.api.Test;

class AggregationGraphTest {
  @Test
  void skewIsTheBusiestSubtaskOverTheMedian() {
    assertThat(AggregationGraph.skew(List.of(10L, 900L, 20L, 40L))).isEqualTo(30);
    assertThat(AggregationGraph.skew(List.of(0L, 900L, 0L))).isEqualTo(900);
  }

  @Test
  void aLocalPhaseIsNotAKeyedAggregation() {
    Vertex global = new Vertex("GlobalGroupAggregate[5] -> Sink", List.of(3L));
    AggregationGraph graph =
        new AggregationGraph(
            List.of(new Vertex("Calc[2] -> LocalGroupAggregate[3]", List.of(90L)), global));
    assertThat(graph.twoPhases()).isTrue();
    assertThat(graph.split()).isFalse();
    assertThat(graph.mostLoaded()).isEqualTo(global);
  }
}
