package io.skewbench.harness.suite;

import io.skewbench.core.metrics.Metric;
import io.skewbench.core.metrics.MetricSpec;
import io.skewbench.harness.fork.ThisFork;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.runner.IterationType;

/**
 * Joins JMH's timing to the suite's evidence: a sample for the command line, and secondary results
 * for JMH. Under plain JMH, ask for it with {@code -prof io.skewbench.harness.suite.Metrics}.
 */
public final class Metrics implements InternalProfiler {
  private static final AtomicReference<@Nullable Evidence> LATEST = new AtomicReference<>();

  static void offer(Evidence evidence) {
    LATEST.set(evidence);
  }

  /**
   * How many tasks ran at once, on average, in the run that just ended; NaN if it recorded none.
   */
  static double busySlots(RunResult run) {
    Evidence evidence = LATEST.get();
    return evidence == null
        ? Double.NaN
        : evidence.taskMillis() / millis(run.getPrimaryResult().getScore(), run.getParams());
  }

  private static double millis(double score, BenchmarkParams benchmark) {
    return score * benchmark.getTimeUnit().toNanos(1) / 1e6;
  }

  @Override
  public String getDescription() {
    return "Task, shuffle and plan metrics of a skewbench suite";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    LATEST.set(null);
  }

  @Override
  public List<ScalarResult> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    Evidence evidence = LATEST.get();
    if (evidence == null || result.getRawPrimaryResults().isEmpty()) {
      return List.of();
    }
    double wallMillis = millis(result.getPrimaryResult().getScore(), benchmark);
    Map<MetricSpec, Double> values = evidence.values(wallMillis, ThisFork.settings().slots());
    if (iteration.getType() == IterationType.MEASUREMENT) {
      ThisFork.send(evidence.sample(values));
    }
    return values.entrySet().stream()
        .filter(value -> !value.getKey().equals(Metric.WALL_TIME))
        .map(
            value ->
                new ScalarResult(
                    value.getKey().id(),
                    value.getValue(),
                    value.getKey().jmhUnit(),
                    AggregationPolicy.AVG))
        .toList();
  }
}
