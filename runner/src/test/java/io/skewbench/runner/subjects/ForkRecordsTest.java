package io.skewbench.runner.subjects;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.forks.ForkRecord;
import io.skewbench.core.metrics.Metric;
import io.skewbench.core.suites.Variant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ForkRecordsTest {
  @Test
  void theStoredRoundIsTypicalOfTheDecidingMetricRatherThanOfWallTime() {
    List<ForkRecord.Sample> rounds =
        List.of(
            round(1300, 30), round(1340, 32), round(1360, 45), round(1400, 31), round(1420, 34));
    assertThat(ForkRecords.typical(rounds, Metric.TASK_TIME_MAX)).isEqualTo(round(1340, 32));
  }

  private static ForkRecord.Sample round(double wall, double slowest) {
    return new ForkRecord.Sample(
        new Variant("join", Map.of()),
        Map.of(Metric.WALL_TIME.id(), wall, Metric.TASK_TIME_MAX.id(), slowest),
        List.of(),
        List.of(),
        null,
        null);
  }
}
