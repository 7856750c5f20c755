package io.skewbench.hudi;

import static java.util.Map.entry;

import io.skewbench.flink.cluster.Changelog;
import io.skewbench.flink.cluster.Cluster;
import io.skewbench.flink.cluster.Events;
import io.skewbench.flink.cluster.UserSettings;
import io.skewbench.harness.fork.ThisFork;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.hudi.configuration.FlinkOptions;

/**
 * A Flink SQL session on one Hudi table, {@code devices}, which holds each device's latest event.
 */
final class Session {
  /** What a session is for, which decides the kind of table and how Flink runs. */
  enum Mode {
    /** A streaming job on a copy-on-write table. */
    PLAIN,
    /** The same, but it first loads the index of the keys already in the table. */
    BOOTSTRAPPING,
    /** A streaming job that only appends to the logs of a merge-on-read table. */
    LOGGING,
    /** A batch job on a merge-on-read table, since only that waits for the compaction it starts. */
    COMPACTING
  }

  private final Cluster cluster;
  private final StreamExecutionEnvironment environment;
  private final StreamTableEnvironment tables;

  Session(Path table, Mode mode) throws Exception {
    Map<String, String> job = jobSettings(mode);
    Map<String, String> options = tableOptions(table, mode);
    Set<String> own = new HashSet<>(job.keySet());
    own.addAll(options.keySet());
    Stream.of(HintedOperator.values()).forEach(operator -> own.add(operator.option));
    UserSettings user =
        UserSettings.of(ThisFork.settings().conf(), own, List.of(FlinkOptions.class));
    cluster = Cluster.start(user, "flink-under-hudi");
    environment = cluster.environment(job);
    tables = StreamTableEnvironment.create(environment);
    TableDescriptor.Builder devices =
        TableDescriptor.forConnector("hudi")
            .schema(
                Schema.newBuilder()
                    .column("device", DataTypes.BIGINT().notNull())
                    .column("seq", DataTypes.BIGINT())
                    .column("payload", DataTypes.STRING())
                    .primaryKey("device")
                    .build());
    user.forConnector().forEach(devices::option);
    options.forEach(devices::option);
    tables.createTable("devices", devices.build());
  }

  private static Map<String, String> jobSettings(Mode mode) {
    return Map.of(
        "parallelism.default", "1",
        "execution.runtime-mode", mode == Mode.COMPACTING ? "BATCH" : "STREAMING",
        // A batch job's sort could put a key's update ahead of its index entry.
        "execution.sorted-inputs.enabled", "false",
        "execution.batch-state-backend.enabled", "false",
        "table.dynamic-table-options.enabled", "true");
  }

  private static Map<String, String> tableOptions(Path table, Mode mode) {
    boolean logs = mode == Mode.LOGGING || mode == Mode.COMPACTING;
    return Map.ofEntries(
        // Left on, Hudi listens on every interface and dials an outside address to learn its own.
        entry("hoodie.embed.timeline.server", "false"),
        // A second table, with a write client of its own that the line above is not known to reach.
        entry("metadata.enabled", "false"),
        entry("path", "file://" + table),
        entry("table.type", logs ? "MERGE_ON_READ" : "COPY_ON_WRITE"),
        entry("write.operation", "upsert"),
        entry("precombine.field", "seq"),
        entry("write.precombine", "true"),
        entry("index.bootstrap.enabled", String.valueOf(mode == Mode.BOOTSTRAPPING)),
        entry("compaction.async.enabled", String.valueOf(mode == Mode.COMPACTING)),
        entry("compaction.schedule.enabled", String.valueOf(mode == Mode.COMPACTING)),
        entry("compaction.delta_commits", "1"));
  }

  Cluster cluster() {
    return cluster;
  }

  /** Plans an upsert of the events. */
  StreamGraph write(Events events, Map<HintedOperator, Integer> tasks) {
    tables.dropTemporaryView("events");
    tables.createTemporaryView("events", events.in(environment));
    return plan(
        "INSERT INTO devices "
            + HintedOperator.hint(tasks)
            + " SELECT device, seq, MD5(CAST(seq AS STRING)) FROM events");
  }

  /** Plans a scan that discards its rows. */
  StreamGraph scan(Map<HintedOperator, Integer> tasks) {
    tables.executeSql(
        "CREATE TEMPORARY TABLE nowhere (device BIGINT, seq BIGINT, payload STRING) WITH ('connector'='blackhole')");
    // Unchained, the sink has a count of the rows that it received.
    environment.disableOperatorChaining();
    return plan("INSERT INTO nowhere SELECT * FROM devices " + HintedOperator.hint(tasks));
  }

  /** Reads back each device and its {@code seq}, or -1 where the payload is damaged. */
  Map<List<Long>, Long> rows(Map<HintedOperator, Integer> tasks) throws Exception {
    return Changelog.fold(
        cluster,
        tables.toChangelogStream(
            tables.sqlQuery(
                "SELECT device, IF(payload = MD5(CAST(seq AS STRING)), seq, -1) FROM devices "
                    + HintedOperator.hint(tasks))));
  }

  private StreamGraph plan(String insert) {
    tables.createStatementSet().addInsertSql(insert).attachAsDataStream();
    return environment.getStreamGraph();
  }
}
