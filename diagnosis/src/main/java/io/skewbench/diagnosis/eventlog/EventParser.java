package io.skewbench.diagnosis.eventlog;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.skewbench.core.Json;
import io.skewbench.core.Refusal;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns one file into events. No line is ever held whole: a query's description can run to hundreds
 * of megabytes.
 */
final class EventParser {
  private static final int DEEPEST = 4000;
  private static final int LONGEST_VALUE = 100_000_000;
  private static final String TASK_END = "SparkListenerTaskEnd";
  private static final String SQL = "org.apache.spark.sql.execution.ui.";
  private static final Map<String, Class<? extends Event>> BOUND =
      Map.ofEntries(
          Map.entry("SparkListenerLogStart", Event.LogStart.class),
          Map.entry("DBCEventLoggingListenerMetadata", Event.LogStart.class),
          Map.entry("SparkListenerEnvironmentUpdate", Event.Environment.class),
          Map.entry("SparkListenerApplicationStart", Event.ApplicationStart.class),
          Map.entry("SparkListenerApplicationEnd", Event.ApplicationEnd.class),
          Map.entry("SparkListenerExecutorAdded", Event.ExecutorChange.class),
          Map.entry("SparkListenerExecutorRemoved", Event.ExecutorChange.class),
          Map.entry("SparkListenerJobStart", Event.JobStart.class),
          Map.entry("SparkListenerJobEnd", Event.JobEnd.class),
          Map.entry("SparkListenerStageSubmitted", Event.StageChange.class),
          Map.entry("SparkListenerStageCompleted", Event.StageChange.class),
          Map.entry(SQL + "SparkListenerSQLExecutionStart", Event.Planned.class),
          Map.entry(SQL + "SparkListenerSQLAdaptiveExecutionUpdate", Event.Planned.class),
          Map.entry(SQL + "SparkListenerSQLExecutionEnd", Event.ExecutionEnd.class),
          Map.entry(SQL + "SparkListenerDriverAccumUpdates", Event.DriverUpdates.class));
  private static final ObjectMapper MAPPER = mapper();

  private final Consumer<Event> sink;
  private boolean sawEvent;

  EventParser(Consumer<Event> sink) {
    this.sink = sink;
  }

  static boolean binds(String eventName) {
    return eventName.equals(TASK_END) || BOUND.containsKey(eventName);
  }

  /** Earlier lines, which another parser read, were events. */
  void knowsItIsALog() {
    sawEvent = true;
  }

  /** Passes on the events of whole lines and counts the lines; -1 if anything is amiss. */
  int readAll(byte[] text, int length) {
    // Only UTF-8 can be cut at any byte of a line break.
    if (length < 2 || text[0] == 0 || text[1] == 0 || text[0] == -1 || text[0] == -2) {
      return -1;
    }
    try (JsonParser json = MAPPER.createParser(text, 0, length)) {
      while (json.nextToken() != null) {
        event(json);
      }
      return sawEvent ? json.currentLocation().getLineNr() - 1 : -1;
    } catch (IOException amiss) {
      return -1;
    }
  }

  /**
   * Passes on the events of a file's remaining text.
   *
   * @param linesBefore the file's lines that were read already
   * @param ended whether a read has met the file's end
   * @param last whether the file may stop in the middle of a line, as a running application's does
   */
  void read(InputStream text, int linesBefore, BooleanSupplier ended, String shown, boolean last)
      throws IOException {
    try (JsonParser json = MAPPER.createParser(text)) {
      int line = 0;
      try {
        while (json.nextToken() != null) {
          line = json.currentTokenLocation().getLineNr();
          event(json);
          line = 0;
        }
      } catch (IOException e) {
        int reached = json.currentLocation().getLineNr();
        boolean cutOff = ended.getAsBoolean() && line == reached;
        // Jackson's message may quote the line, secrets and all.
        if (sawEvent && !(cutOff && last)) {
          throw corrupt(shown, linesBefore + (line == 0 ? reached : line), e);
        }
      }
    } catch (CharConversionException notText) {
      throw notALog(shown);
    }
    if (!sawEvent) {
      throw notALog(shown);
    }
  }

  private static Refusal notALog(String shown) {
    return new Refusal(
        shown
            + " is not a Spark event log, or is still empty; give a file that Spark wrote into spark.eventLog.dir");
  }

  private static Refusal corrupt(String shown, int line, IOException cause) {
    String problem;
    if (cause instanceof StreamConstraintsException
        || cause.getCause() instanceof StreamConstraintsException) {
      problem = "nests over 4,000 levels or has a value over 100 MB; delete that line";
    } else if (cause instanceof JacksonException) {
      problem = "is corrupt; copy the log again, or delete that line";
    } else {
      problem = "cannot be read or decompressed; copy the log again";
    }
    return new Refusal(shown + ": line " + line + " " + problem, cause);
  }

  /** Spark writes an event's name first; a tool that rewrote the log may not have. */
  private void event(JsonParser json) throws IOException {
    if (json.isExpectedStartObjectToken() && "Event".equals(json.nextFieldName())) {
      fields(json.nextTextValue(), json);
    } else if (json.hasToken(JsonToken.FIELD_NAME)) {
      JsonNode event = MAPPER.readTree(json);
      try (JsonParser again = event.traverse(MAPPER)) {
        again.nextToken();
        fields(event.path("Event").textValue(), again);
      }
    } else {
      fields(null, json);
    }
  }

  private void fields(@Nullable String name, JsonParser json) throws IOException {
    if (name == null) {
      throw new JsonParseException(json, "not an event");
    }
    sawEvent |= name.contains("Listener");
    Class<? extends Event> type = BOUND.get(name);
    if (name.equals(TASK_END)) {
      sink.accept(TaskEndParser.parse(json));
    } else if (type != null) {
      // An event with no other field would bind to null.
      boolean bare = json.nextToken() == JsonToken.END_OBJECT;
      sink.accept(bare ? MAPPER.readValue("{}", type) : MAPPER.readValue(json, type));
    } else {
      while (json.nextToken() != JsonToken.END_OBJECT) {
        json.skipChildren();
      }
    }
  }

  /** What a record takes for granted is there: missing text and lists are empty. */
  private static ObjectMapper mapper() {
    ObjectMapper mapper = Json.MAPPER.copy();
    mapper
        .getFactory()
        .setStreamReadConstraints(
            StreamReadConstraints.builder()
                .maxNestingDepth(DEEPEST)
                .maxStringLength(LONGEST_VALUE)
                .build());
    JsonSetter.Value empty = JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.SKIP);
    mapper.configOverride(List.class).setSetterInfo(empty);
    mapper.configOverride(Map.class).setSetterInfo(empty);
    mapper.configOverride(String.class).setSetterInfo(empty);
    mapper
        .configOverride(Event.StageInfo.class)
        .setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL));
    return mapper;
  }
}
