package io.skewbench.spark.tuning;

import io.skewbench.core.Json;
import io.skewbench.core.Refusal;
import io.skewbench.core.forks.ForkFiles;
import io.skewbench.core.forks.ForkPlan;
import io.skewbench.core.metrics.Metric;
import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.Task;
import io.skewbench.core.tuning.Candidate;
import io.skewbench.core.tuning.Tuning;
import io.skewbench.harness.suite.Evidence;
import io.skewbench.harness.suite.Knob;
import io.skewbench.harness.suite.Suite;
import io.skewbench.spark.engine.SparkEngine;
import io.skewbench.spark.internals.Execution;
import io.skewbench.spark.jobs.Job;
import io.skewbench.spark.jobs.QueryBenchmark;
import io.skewbench.spark.jobs.TracedJob;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Param;

/**
 * Times the candidates that {@code tune} hands over. Under plain JMH it times a small built-in
 * query.
 */
@Suite(
    name = "query",
    question = "Which candidate runs this query fastest, with the same answer?",
    deciding = Metric.WALL_TIME,
    shown = {
      Metric.TASK_TIME_MAX,
      Metric.PROJECTED_TIME,
      Metric.TASK_READ_MAX,
      Metric.SHUFFLE_WRITE_BYTES,
      Metric.AQE_SPLITS
    },
    listed = false)
public class Query extends QueryBenchmark {
  private static final Tuning TUNING =
      ForkFiles.ofThisJvm()
          .map(files -> Json.read(files.request(), ForkPlan.class).tuning())
          .orElse(
              new Tuning(
                  Map.of(),
                  List.of(
                      new Candidate(
                          Candidate.YOURS,
                          "SELECT id % 10, count(*) FROM range(100000) GROUP BY 1",
                          Map.of())),
                  10));

  private static @Nullable Fingerprint reference;

  @Param(Candidate.YOURS)
  @Knob(about = "the settings or the rewrite", baseline = Candidate.YOURS)
  public String candidate;

  @Override
  protected Map<String, String> overrides() {
    return TUNING.candidate(candidate).conf();
  }

  @Override
  protected Object tables() {
    return TUNING.tables();
  }

  @Override
  protected void register(SparkSession session) {
    UserQuery.register(session, TUNING.tables());
    TUNING.candidates().forEach(each -> UserQuery.check(session, each));
  }

  @Override
  protected Dataset<Row> query(SparkSession session) {
    return session.sql(TUNING.candidate(candidate).sql());
  }

  @Override
  protected void checkAnswer(Evidence evidence) throws IOException {
    Fingerprint answer = reference();
    open();
    Optional<String> difference = answer.difference(new Execution(query(session())));
    evidence.require(
        difference.isEmpty(),
        "The answer is your query's: the same rows, as often",
        difference.orElse(""));
    evidence.conf(overrides());
  }

  @Override
  protected Stage prove(Job job, TracedJob traced, Evidence evidence) {
    evidence.requireEqual(
        TUNING.rows(), job.digest().rows(), "Each timed run made the right number of rows");
    overrides()
        .forEach(
            (key, value) ->
                evidence.requireEqual(
                    key.equals(SparkEngine.FILE_BUFFER) ? Set.of(value) : value,
                    key.equals(SparkEngine.FILE_BUFFER)
                        ? job.buffers()
                        : String.valueOf(job.execution().setup().conf().get(key)),
                    key + "=" + value + " was in force"));
    evidence.measure(Metric.AQE_SPLITS, (double) job.execution().readerMetric(Execution.SPLITS));
    traced.mostSkewedShuffle().ifPresent(evidence::spread);
    traced.stages().stream()
        .flatMap(stage -> stage.tasks().stream())
        .mapToDouble(task -> (double) task.durationMillis())
        .max()
        .ifPresent(slowest -> evidence.measure(Metric.TASK_TIME_MAX, slowest));
    return traced.stages().stream()
        .max(
            Comparator.<Stage>comparingLong(stage -> stage.total(Task::readBytes))
                .thenComparingInt(Stage::id))
        .orElseThrow(
            () ->
                new Refusal(
                    "the query runs no task, so there is nothing to tune; give one that reads a --table"));
  }

  private static synchronized Fingerprint reference() {
    if (reference == null) {
      SparkSession session = SparkEngine.session();
      UserQuery.register(session, TUNING.tables());
      reference =
          Fingerprint.reference(
              () -> new Execution(UserQuery.of(session, TUNING.candidate(Candidate.YOURS))));
    }
    return reference;
  }
}
