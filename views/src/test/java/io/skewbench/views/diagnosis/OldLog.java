package io.skewbench.views.diagnosis;

import io.skewbench.core.Json;
import io.skewbench.diagnosis.eventlog.EventLog;
import io.skewbench.diagnosis.problems.Diagnoser;
import io.skewbench.diagnosis.problems.Diagnosis;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Writes a log with the fields of Spark 2.4, one job and one stage at a time. */
final class OldLog {
  static final long MIB = 1 << 20;

  private final List<String> lines = new ArrayList<>();
  private int stage = -1;
  private int index;
  private int succeeded;
  private long start = 1_000_000;
  private long end = start;

  OldLog() {
    this("nightly");
  }

  OldLog(String name) {
    add("{'Event':'SparkListenerLogStart','Spark Version':'2.4.8'}");
    add(
        "{'Event':'SparkListenerApplicationStart','App Name':%s,'Timestamp':%d}",
        Json.pretty(name), start);
  }

  /** Gives the stage of this number a plan whose top operator is the one that its tasks run. */
  OldLog plan(int execution, String name, String description, String... children) {
    return add(
        "{'Event':'org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart','executionId':%d,'sparkPlanInfo':%s}",
        execution,
        node(name, description, children)
            .replaceFirst(
                "\\{", "{\"metrics\":[{\"name\":\"number of output rows\",\"accumulatorId\":5}],"));
  }

  OldLog join(int execution, String type) {
    String side =
        node(
            "Sort",
            "",
            node("Exchange", "Exchange hashpartitioning(cast(my key#1 as bigint), day#2L, 20)"));
    return plan(execution, "SortMergeJoin", "SortMergeJoin [k#1], [k#3], " + type, side, side);
  }

  static String node(String name, String description, String... children) {
    return "{\"nodeName\":%s,\"simpleString\":%s,\"children\":[%s]}"
        .formatted(Json.pretty(name), Json.pretty(description), String.join(",", children));
  }

  /** The cluster; without it, a stage has as many slots as it ran tasks at once. */
  OldLog slots(int count) {
    return add(
        "{'Event':'SparkListenerExecutorAdded','Executor ID':'1','Executor Info':{'Total Cores':%d}}",
        count);
  }

  /** Adds a line, written with single quotes. */
  OldLog add(String json, Object... values) {
    lines.add(json.replace('\'', '"').formatted(values));
    return this;
  }

  /** A stage in which all tasks start at once. */
  OldLog stage(String name, Consumer<OldLog> tasks) {
    stage++;
    index = 0;
    start = end;
    add(
        "{'Event':'SparkListenerJobStart','Job ID':%d,'Stage IDs':[%1$d],'Properties':{'spark.sql.execution.id':'%1$d'}}",
        stage);
    String info =
        "'Stage Info':{'Stage ID':%d,'Stage Attempt ID':0,'Stage Name':%s,'Number of Tasks':%d,'Submission Time':%d";
    add(
        "{'Event':'SparkListenerStageSubmitted'," + info + "}}",
        stage,
        Json.pretty(name),
        20,
        start);
    succeeded = 0;
    tasks.accept(this);
    add(
        "{'Event':'SparkListenerStageCompleted'," + info + ",'Completion Time':%d}}",
        stage,
        Json.pretty(name),
        succeeded,
        start,
        end);
    return add("{'Event':'SparkListenerJobEnd','Job ID':%d}", stage);
  }

  OldLog tasks(int count, long millis, long readBytes) {
    return tasks(count, "Success", millis, readBytes, "'JVM GC Time':0");
  }

  OldLog tasks(int count, String reason, long millis, long readBytes, String metrics) {
    end = Math.max(end, start + millis);
    succeeded += reason.equals("Success") ? count : 0;
    for (int task = 0; task < count; task++) {
      add(
          "{'Event':'SparkListenerTaskEnd','Stage ID':%d,'Stage Attempt ID':0,'Task End Reason':{'Reason':'%s'},"
              + "'Task Info':{'Index':%d,'Launch Time':%d,'Host':'w1','Speculative':%b,'Finish Time':%d,"
              + "'Accumulables':[{'ID':5,'Name':'number of output rows','Update':'9'}]},'Task Metrics':{"
              + metrics
              + ",'Shuffle Read Metrics':{'Remote Bytes Read':%d,'Remote Bytes Read To Disk':3,'Local Bytes Read':%d}}}",
          stage,
          reason,
          index++,
          start,
          reason.equals("TaskKilled"),
          start + millis,
          readBytes / 2,
          readBytes - readBytes / 2);
    }
    return this;
  }

  String text() {
    return String.join("\n", lines)
        + "\n{\"Event\":\"SparkListenerApplicationEnd\",\"Timestamp\":%d}\n".formatted(end);
  }

  Diagnosis diagnose() {
    return Diagnoser.diagnose(EventLog.of(text()), OptionalInt.empty());
  }

  static OldLog skewed() {
    return new OldLog()
        .stage("join", log -> log.tasks(19, 1000, 2 * MIB).tasks(1, 30_000, 90 * MIB));
  }
}
