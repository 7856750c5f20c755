package io.skewbench.spark.jobs;

import static java.util.Objects.requireNonNull;

import io.skewbench.core.metrics.Metric;
import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.Trace;
import io.skewbench.harness.suite.Evidence;
import io.skewbench.spark.engine.SparkEngine;
import io.skewbench.spark.internals.SpillCounter;
import java.io.IOException;
import java.util.Map;
import java.util.OptionalLong;
import java.util.WeakHashMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;

/** Times one query from planning to its last row, and traces its tasks. */
public abstract class QueryBenchmark extends SparkBenchmark {
  /** Which tables each session has. Variants with the same settings share a session. */
  private static final Map<SparkSession, Object> REGISTERED = new WeakHashMap<>();

  private @Nullable SparkSession session;
  private @Nullable Job job;
  private OptionalLong writeCallsBefore = OptionalLong.empty();

  /** The settings that override the user's for this variant. */
  protected abstract Map<String, String> overrides();

  /** A value that is equal for variants that read the same tables. */
  protected abstract Object tables();

  protected abstract void register(SparkSession session) throws IOException;

  /** Built anew for each run; Spark would otherwise reuse its shuffle output. */
  protected abstract Dataset<Row> query(SparkSession session);

  /** Checks a timed run, and names the stage that the suite is about. */
  protected abstract Stage prove(Job job, TracedJob traced, Evidence evidence);

  @Benchmark
  public Job run() {
    job = Job.counting(query(session()));
    return job;
  }

  protected final SparkSession session() {
    return requireNonNull(session);
  }

  @Override
  protected final void open() throws IOException {
    session = SparkEngine.session(overrides());
    Object before = REGISTERED.put(session, tables());
    if (!tables().equals(before)) {
      register(session);
    }
    if (before == null && answered()) {
      // The context was replaced since the answer check, so its executors are cold.
      run();
    }
  }

  @Override
  protected final void prepare() throws IOException {
    SparkEngine.finishJob();
    SpillCounter.drain();
    writeCallsBefore = SparkEngine.embedded() ? WriteCalls.soFar() : OptionalLong.empty();
  }

  @Override
  protected final void inspect(Evidence evidence) throws IOException {
    if (writeCallsBefore.isPresent()) {
      evidence.measure(
          Metric.IO_WRITE_CALLS,
          (double) (WriteCalls.soFar().orElseThrow() - writeCallsBefore.getAsLong()));
    }
    TracedJob traced = new TracedJob(requireNonNull(job).execution(), SparkEngine.finishJob());
    evidence.trace(
        new Trace(
            traced.stages(),
            prove(job, traced, evidence).id(),
            SparkEngine.embedded() ? evidence.cpuMillis() : 0));
  }
}
