package io.skewbench.flink.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ClusterTest {
  private static final CountDownLatch RELEASED = new CountDownLatch(1);
  private static Cluster cluster;

  @BeforeAll
  static void start() throws Exception {
    cluster =
        Cluster.start(
            new UserSettings(Map.of(Cluster.JOB_TIMEOUT.key(), "8 s"), Map.of()), "flink");
  }

  private static JobGraph job(String name, MapFunction<Long, Long> step) {
    StreamExecutionEnvironment environment =
        cluster.environment(Map.of("parallelism.default", "1"));
    environment.fromSequence(1, 1).map(step, Types.LONG).name(name);
    return environment.getStreamGraph().getJobGraph();
  }

  @Test
  void aFailedJobEndsWithItsCause() {
    JobGraph job = job("divide", row -> row / (row - 1));
    assertThatThrownBy(() -> cluster.run(job)).rootCause().hasMessageContaining("by zero");
  }

  @Test
  void aJobThatHangsIsNamedAndCancelled() throws InterruptedException {
    JobGraph job =
        job(
            "stuck",
            row -> {
              try {
                Thread.sleep(Long.MAX_VALUE);
                return row;
              } finally {
                RELEASED.countDown();
              }
            });
    assertThatThrownBy(() -> cluster.run(job))
        .isInstanceOf(TimeoutException.class)
        .hasMessageContainingAll("stuck", Cluster.JOB_TIMEOUT.key());
    assertThat(RELEASED.await(1, TimeUnit.MINUTES)).isTrue();
  }
}
