package io.skewbench.diagnosis.eventlog;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.skewbench.core.stages.StageState;
import io.skewbench.core.stages.Task;
import io.skewbench.core.stages.TaskCounters;
import io.skewbench.diagnosis.plans.PlanNode;
import java.io.IOException;
import java.util.Arrays;

/** Reads one task's end token by token, since these events are nearly all of a large log. */
final class TaskEndParser {
  private final JsonParser json;
  private long[] counters = new long[16];
  private int counted;
  private int stageId = -1;
  private int attempt;
  private int index = -1;
  private String reason = "Success";
  private String thrown = "";
  private String detail = "";
  private String trace = "";
  private int partition = -1;
  private String host = "";
  private boolean speculative;
  private long launch;
  private long finish;
  private long readBytes;
  private long writeBytes;
  private long writeNanos;
  private long spillBytes;
  private long inputBytes;
  private long outputBytes;
  private long inputRows;
  private long readRows;
  private long writeRows;
  private long outputRows;
  private long gcMillis;

  private TaskEndParser(JsonParser json) {
    this.json = json;
  }

  /** Reads the rest of the event's object. */
  static Event.TaskEnd parse(JsonParser json) throws IOException {
    TaskEndParser end = new TaskEndParser(json);
    end.fields();
    if (end.stageId < 0 || end.index < 0) {
      throw new JsonParseException(json, "a task without its stage or index");
    }
    return end.event();
  }

  private Event.TaskEnd event() {
    StageState.Ending ending =
        switch (reason) {
          case "Success" -> StageState.Ending.SUCCESS;
          case "TaskKilled", "TaskCommitDenied" -> StageState.Ending.KILLED;
          case "ExecutorLostFailure" -> StageState.Ending.EXECUTOR_LOST;
          case "FetchFailed" -> StageState.Ending.FETCH_FAILED;
          case "Resubmitted" -> StageState.Ending.OUTPUT_LOST;
          default -> StageState.Ending.ERROR;
        };
    Task task =
        new Task(
            partition < 0 ? index : partition,
            launch,
            Math.max(0, finish - launch),
            readBytes,
            writeBytes,
            writeNanos,
            spillBytes,
            inputBytes,
            inputRows,
            readRows,
            writeRows,
            outputBytes,
            outputRows,
            gcMillis,
            host,
            new TaskCounters(Arrays.copyOf(counters, counted)));
    return new Event.TaskEnd(
        stageId, attempt, ending, trace.isEmpty() ? thrown + detail : trace, speculative, task);
  }

  /** The names that matter are unique across the nested objects, so one switch serves them all. */
  private void fields() throws IOException {
    for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
      JsonToken value = json.nextToken();
      switch (field) {
        case "Task End Reason",
            "Task Info",
            "Task Metrics",
            "Shuffle Read Metrics",
            "Shuffle Write Metrics",
            "Input Metrics",
            "Output Metrics" -> {
          if (value == JsonToken.START_OBJECT) {
            fields();
          } else {
            json.skipChildren();
          }
        }
        case "Accumulables" -> {
          while (value == JsonToken.START_ARRAY && json.nextToken() == JsonToken.START_OBJECT) {
            accumulable();
          }
        }
        case "Stage ID" -> stageId = json.getIntValue();
        case "Stage Attempt ID" -> attempt = json.getIntValue();
        case "Reason" -> reason = json.getText();
        case "Index" -> index = json.getIntValue();
        case "Host" -> host = json.getText().intern();
        case "Speculative" -> speculative = json.getBooleanValue();
        case "Launch Time" -> launch = json.getLongValue();
        case "Finish Time" -> finish = json.getLongValue();
        case "JVM GC Time" -> gcMillis = json.getLongValue();
        case "Disk Bytes Spilled" -> spillBytes = json.getLongValue();
        case "Remote Bytes Read", "Local Bytes Read" -> readBytes += json.getLongValue();
        case "Total Records Read" -> readRows = json.getLongValue();
        case "Records Read" -> inputRows = json.getLongValue();
        case "Shuffle Records Written" -> writeRows = json.getLongValue();
        case "Records Written" -> outputRows = json.getLongValue();
        case "Partition ID" -> partition = json.getIntValue();
        case "Class Name" -> thrown = json.getValueAsString("") + ": ";
        case "Description", "Loss Reason", "Message" -> detail = json.getValueAsString("");
        case "Full Stack Trace" -> trace = json.getValueAsString("");
        case "Shuffle Bytes Written" -> writeBytes = json.getLongValue();
        case "Shuffle Write Time" -> writeNanos = json.getLongValue();
        case "Bytes Read" -> inputBytes = json.getLongValue();
        case "Bytes Written" -> outputBytes = json.getLongValue();
        default -> json.skipChildren();
      }
    }
  }

  private void accumulable() throws IOException {
    long id = -1;
    long update = 0;
    boolean needed = false;
    for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
      json.nextToken();
      if (field.equals("ID")) {
        id = json.getLongValue();
      } else if (field.equals("Name")) {
        String name = json.getText();
        needed = PlanNode.SqlMetric.countsBytesRead(name) || PlanNode.SqlMetric.countsRows(name);
      } else if (field.equals("Update")) {
        update = json.getValueAsLong();
      }
      json.skipChildren();
    }
    if (needed) {
      counters = counted < counters.length ? counters : Arrays.copyOf(counters, 2 * counted);
      counters[counted++] = id;
      counters[counted++] = update;
    }
  }
}
