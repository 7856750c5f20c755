package io.skewbench.flink.agg;

import io.skewbench.core.forks.Spread;
import io.skewbench.core.metrics.Metric;
import io.skewbench.core.metrics.Unit;
import io.skewbench.core.suites.Kind;
import io.skewbench.core.suites.ParamSpec;
import io.skewbench.flink.cluster.Changelog;
import io.skewbench.flink.cluster.Cluster;
import io.skewbench.flink.cluster.Events;
import io.skewbench.flink.cluster.UserSettings;
import io.skewbench.flink.cluster.Vertex;
import io.skewbench.harness.fork.ThisFork;
import io.skewbench.harness.suite.CheckedBenchmark;
import io.skewbench.harness.suite.Evidence;
import io.skewbench.harness.suite.Knob;
import io.skewbench.harness.suite.Suite;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;

/**
 * A streaming count per day and device, where one device sends most events. Expect one subtask to
 * get nearly all records until a local phase counts them ahead of the exchange; mini-batch alone
 * saves state accesses but moves no record.
 */
@Suite(
    name = "flink-agg",
    question = "Do mini-batch and local-global aggregation even out a hot key?",
    deciding = Metric.SUBTASK_SKEW,
    shown = {Metric.THROUGHPUT, Metric.SUBTASK_RECORDS_MAX})
@Fork(
    value = 3,
    jvmArgsPrepend = {
      "--add-opens=java.base/java.lang=ALL-UNNAMED",
      "--add-opens=java.base/java.util=ALL-UNNAMED",
      "-Dorg.slf4j.simpleLogger.defaultLogLevel=error"
    })
@SuppressWarnings("NullAway.Init") // The harness calls open and prepare before anything else.
public class FlinkAgg extends CheckedBenchmark {
  @Param({"plain", "mini-batch", "local-global"})
  @Knob(
      about = "how to aggregate; two-phase-only asks for two phases without mini-batch",
      baseline = "plain",
      full = {"plain", "mini-batch", "local-global", "two-phase-only"})
  public String strategy;

  @Param("5000")
  @Knob(
      about = "table.exec.mini-batch.size, in records",
      baseline = "5000",
      kind = Kind.COUNT,
      full = {"1000", "5000"},
      ignoredWhen = {"strategy=plain", "strategy=two-phase-only"})
  public int batch;

  @Param("1000")
  @Knob(
      about = "table.exec.mini-batch.allow-latency, in milliseconds",
      baseline = "1000",
      kind = Kind.COUNT,
      ignoredWhen = {"strategy=plain", "strategy=two-phase-only"})
  public int latency;

  @Param({"count", "distinct-split"})
  @Knob(
      about = "the aggregate function; custom is a user's own, with a merge method",
      full = {"count", "distinct", "distinct-split", "custom", "custom-no-merge"})
  public String aggregate;

  @Param("4")
  @Knob(about = "subtasks of each operator", kind = Kind.COUNT)
  public int parallelism;

  @Param("hot:1000:1=0.9")
  @Knob(about = "how events fall on devices", kind = Kind.KEYS)
  public String keys;

  @Param(ParamSpec.AUTO)
  @Knob(about = "events", kind = Kind.COUNT, choices = ParamSpec.AUTO)
  public String rows;

  private Cluster cluster;
  private DailyCount count;
  private JobGraph job;
  private long nanos;

  private Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>(treatment());
    settings.put("parallelism.default", String.valueOf(parallelism));
    settings.put("execution.runtime-mode", "STREAMING");
    return settings;
  }

  private Map<String, String> treatment() {
    return Map.of(
        "table.exec.mini-batch.enabled", String.valueOf(batched()),
        "table.exec.mini-batch.size", String.valueOf(batch),
        "table.exec.mini-batch.allow-latency", latency + " ms",
        // Left alone, mini-batch would bring two phases with it.
        "table.optimizer.agg-phase-strategy", asksTwoPhases() ? "TWO_PHASE" : "ONE_PHASE",
        "table.optimizer.distinct-agg.split.enabled", String.valueOf(split()));
  }

  @Override
  protected void open() throws Exception {
    Cluster.checkParallelism("parallelism", parallelism);
    cluster =
        Cluster.start(
            UserSettings.of(ThisFork.settings().conf(), settings().keySet(), List.of()), "flink");
    long events =
        rows.equals(ParamSpec.AUTO)
            ? profile.pick(20_000, 300_000, 2_000_000)
            : Long.parseLong(rows);
    count = new DailyCount(new Events(keys, ThisFork.settings().seed(), 0, events), aggregate);
  }

  @Override
  protected void checkAnswer(Evidence evidence) throws Exception {
    StreamExecutionEnvironment environment = cluster.environment(settings());
    StreamTableEnvironment tables = StreamTableEnvironment.create(environment);
    Optional<String> difference =
        Changelog.difference(
            count.expected(),
            Changelog.fold(cluster, tables.toChangelogStream(count.query(environment, tables))));
    evidence.require(
        difference.isEmpty(),
        "the folded changelog has every group's final count",
        difference.orElse(""));
    evidence.conf(treatment());
  }

  @Override
  protected void prepare() {
    StreamExecutionEnvironment environment = cluster.environment(settings());
    StreamTableEnvironment tables = StreamTableEnvironment.create(environment);
    tables
        .createStatementSet()
        .addInsert(
            TableDescriptor.forConnector("blackhole").build(), count.query(environment, tables))
        .attachAsDataStream();
    job = environment.getStreamGraph().getJobGraph();
    Events.takeGenerated();
  }

  @Benchmark
  public void countPerDayAndDevice() throws Exception {
    long start = System.nanoTime();
    cluster.run(job);
    nanos = System.nanoTime() - start;
  }

  @Override
  protected void inspect(Evidence evidence) throws Exception {
    long events = count.events().rows();
    evidence.requireEqual(events, Events.takeGenerated(), "the job read every event");
    AggregationGraph graph = new AggregationGraph(cluster.vertices(job));
    evidence.require(
        graph.batched() == batched(),
        batched()
            ? "the job graph has a mini-batch assigner"
            : "the job graph has no mini-batch assigner",
        graph);
    evidence.require(
        graph.split() == split(),
        split()
            ? "the job graph aggregates twice, by bucket and then by group"
            : "the job graph has one keyed aggregation",
        graph);
    provePhases(evidence, graph);

    Vertex loaded = graph.mostLoaded();
    evidence.requireEqual(
        parallelism, loaded.parallelism(), "the aggregation has " + parallelism + " subtasks");
    evidence.measure(Metric.THROUGHPUT, events * 1e9 / nanos);
    evidence.measure(Metric.SUBTASK_SKEW, AggregationGraph.skew(loaded.recordsIn()));
    evidence.measure(Metric.SUBTASK_RECORDS_MAX, Collections.max(loaded.recordsIn()).doubleValue());
    evidence.spread(
        new Spread("Records into each aggregation subtask", Unit.COUNT, loaded.recordsIn(), null));
  }

  /** Where Flink is known to ignore the request, that is a finding and not a failure. */
  private void provePhases(Evidence evidence, AggregationGraph graph) {
    if (!asksTwoPhases()) {
      evidence.require(!graph.twoPhases(), "the job graph has no local phase", graph);
    } else if (!graph.twoPhases() && !batched()) {
      evidence.note(
          "Flink silently stayed one-phase: TWO_PHASE needs table.exec.mini-batch.enabled");
    } else if (!graph.twoPhases() && aggregate.equals("custom-no-merge")) {
      evidence.note("Flink silently stayed one-phase: the aggregate function has no merge method");
    } else {
      evidence.require(
          graph.twoPhases(), "the job graph has a local and a global aggregate", graph);
    }
  }

  private boolean batched() {
    return strategy.equals("mini-batch") || strategy.equals("local-global");
  }

  private boolean asksTwoPhases() {
    return strategy.equals("local-global") || strategy.equals("two-phase-only");
  }

  private boolean split() {
    return aggregate.equals("distinct-split");
  }
}
