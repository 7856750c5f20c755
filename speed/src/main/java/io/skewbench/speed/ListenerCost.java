package io.skewbench.speed;

import io.skewbench.core.Json;
import io.skewbench.core.stages.Stage;
import io.skewbench.harness.suite.Metrics;
import io.skewbench.spark.internals.EventRecorder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/**
 * What watching a job costs, as processor time over the job's wall time. The difference between
 * jobs with and without the listener would drown in their noise. {@code speed/listener} runs it.
 *
 * <p>Listening errs high: its thread also serves Spark's own listeners, and the second recorder
 * whose reading is timed here.
 */
public final class ListenerCost implements InternalProfiler {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final Metrics metrics = new Metrics();
  private @Nullable EventRecorder recorder;
  private long listenerThread;
  private long listenedBefore;

  @Override
  public String getDescription() {
    return "The cost of skewbench's listener and metrics";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    listenedBefore = recorder == null ? 0 : THREADS.getThreadCpuTime(listenerThread);
  }

  @Override
  public List<ScalarResult> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    if (recorder == null) {
      attach();
      return List.of();
    }
    long listening = THREADS.getThreadCpuTime(listenerThread) - listenedBefore;
    long start = THREADS.getCurrentThreadCpuTime();
    try {
      List<Stage> stages = new ArrayList<>();
      recorder.drain().read(action -> stages.addAll(action.stages()));
      Json.MAPPER.writeValueAsString(stages);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    metrics.afterIteration(benchmark, iteration, result);
    long reading = THREADS.getCurrentThreadCpuTime() - start;
    double job = result.getPrimaryResult().getScore() * benchmark.getTimeUnit().toNanos(1);
    return List.of(
        new ScalarResult("listening", 100 * listening / job, "%", AggregationPolicy.AVG),
        new ScalarResult("reading", 100 * reading / job, "%", AggregationPolicy.AVG));
  }

  /** Spark starts in the first warm-up iteration. */
  private void attach() {
    SparkContext context = SparkContext.getOrCreate();
    recorder = EventRecorder.on(context);
    listenerThread =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().equals("spark-listener-group-shared"))
            .findFirst()
            .orElseThrow()
            .getId();
  }
}
