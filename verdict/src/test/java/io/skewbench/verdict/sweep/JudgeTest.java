package io.skewbench.verdict.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.skewbench.core.metrics.Metric;
import io.skewbench.core.runs.VariantRun;
import io.skewbench.core.suites.Variant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JudgeTest {
  @Test
  void stallsAreLeftOutOfATaskTimeAndKeptInWallTime() {
    List<List<Double>> fork = List.of(List.of(1.0, 32.0, 1.0, 32.0, 1.0));
    VariantRun run =
        new VariantRun(
            new Variant("suite", Map.of()),
            Map.of(),
            Map.of(Metric.WALL_TIME, fork, Metric.TASK_TIME_MAX, fork),
            List.of(),
            List.of(),
            null,
            null,
            null,
            null);
    assertThat(Math.exp(Judge.forkLogs(run, Metric.TASK_TIME_MAX)[0])).isCloseTo(1, within(1e-9));
    assertThat(Math.exp(Judge.forkLogs(run, Metric.WALL_TIME)[0])).isCloseTo(4, within(1e-9));
  }
}
