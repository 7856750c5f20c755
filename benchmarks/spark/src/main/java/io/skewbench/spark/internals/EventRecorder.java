package io.skewbench.spark.internals;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.skewbench.core.Json;
import io.skewbench.diagnosis.eventlog.EventLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Queue;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkFirehoseListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.util.JsonProtocol$;

/**
 * Records a live application as the event log that it would leave, so that both are read by the
 * same code. While a job runs it only queues Spark's own event objects.
 */
public final class EventRecorder extends SparkFirehoseListener {
  private static final long PATIENCE_MILLIS = 120_000;

  private final SparkContext context;
  private final Queue<SparkListenerEvent> events = new ConcurrentLinkedQueue<>();
  private long sinceMillis = System.currentTimeMillis();

  private EventRecorder(SparkContext context) {
    this.context = context;
  }

  /** Starts to record. */
  public static EventRecorder on(SparkContext context) {
    EventRecorder recorder = new EventRecorder(context);
    context.addSparkListener(recorder);
    return recorder;
  }

  @Override
  public void onEvent(SparkListenerEvent event) {
    events.add(event);
  }

  /** What happened since the last drain, as an application of its own. */
  public EventLog drain() {
    return EventLog.of(text());
  }

  /**
   * The same as a file, which like any event log holds the job's settings and paths as they are.
   */
  public void drainTo(Path file) throws IOException {
    Files.writeString(file, text());
  }

  private String text() {
    long start = sinceMillis;
    sinceMillis = System.currentTimeMillis();
    try {
      context.listenerBus().waitUntilEmpty(PATIENCE_MILLIS);
    } catch (TimeoutException e) {
      throw new IllegalStateException("Spark's listeners did not catch up", e);
    }
    Map<String, String> conf =
        Stream.of(Driver.liveConf().getAll())
            .collect(Collectors.toMap(setting -> setting._1(), setting -> setting._2()));
    StringJoiner log =
        new StringJoiner("\n", "", "\n")
            .add(line("SparkListenerLogStart", Map.of("Spark Version", context.version())))
            .add(line("SparkListenerEnvironmentUpdate", Map.of("Spark Properties", conf)))
            .add(
                line(
                    "SparkListenerApplicationStart",
                    Map.of("App Name", context.appName(), "Timestamp", start)))
            .add(
                line(
                    "SparkListenerExecutorAdded",
                    Map.of(
                        "Executor ID",
                        "all",
                        "Executor Info",
                        Map.of("Total Cores", context.defaultParallelism()))));
    for (SparkListenerEvent event = events.poll(); event != null; event = events.poll()) {
      if (EventLog.uses(event.getClass()) && !(event instanceof SparkListenerExecutorAdded)) {
        log.add(JsonProtocol$.MODULE$.sparkEventToJsonString(event));
      }
    }
    return log.add(line("SparkListenerApplicationEnd", Map.of("Timestamp", sinceMillis)))
        .toString();
  }

  private static String line(String event, Map<String, Object> fields) {
    ObjectNode line = Json.MAPPER.createObjectNode().put("Event", event);
    return line.setAll(Json.MAPPER.<ObjectNode>valueToTree(fields)).toString();
  }
}
