package io.skewbench.spark.engine;

import static java.util.Objects.requireNonNull;

import io.skewbench.core.Refusal;
import io.skewbench.core.forks.ForkRecord;
import io.skewbench.diagnosis.eventlog.EventLog;
import io.skewbench.harness.fork.ThisFork;
import io.skewbench.spark.internals.Driver;
import io.skewbench.spark.internals.EventRecorder;
import io.skewbench.spark.internals.KnownSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * This JVM's Spark. A context outlives the variants that use it, and is replaced only for a setting
 * that executors read when they start. Each set of settings has a session of its own.
 */
public final class SparkEngine {
  public static final String FILE_BUFFER = "spark.shuffle.file.buffer";
  public static final String FORCED_SPILL = "spark.shuffle.spill.numElementsForceSpillThreshold";
  public static final String BYPASS_THRESHOLD = "spark.shuffle.sort.bypassMergeThreshold";

  /** Embedded Spark reads these afresh for each job. */
  private static final Set<String> LIVE = Set.of(FILE_BUFFER, FORCED_SPILL, BYPASS_THRESHOLD);

  private static final Duration EXECUTOR_WAIT = Duration.ofMinutes(2);

  private static @Nullable SparkEngine running;

  private final Map<String, String> startedWith;
  private final SparkSession root;
  private final EventRecorder recorder;
  private final Map<Map<String, String>, SparkSession> sessions = new HashMap<>();

  private SparkEngine(Map<String, String> startedWith) {
    this.startedWith = startedWith;
    SparkConf conf = ContextConf.of(ThisFork.settings());
    startedWith.forEach(conf::set);
    root = start(conf);
    recorder = EventRecorder.on(root.sparkContext());
    ThisFork.send(new ForkRecord.Version("spark", root.version()));
  }

  /** A session with the user's settings alone. */
  public static SparkSession session() {
    return session(Map.of());
  }

  /** A session in which these settings override the user's, until the next is asked for. */
  public static synchronized SparkSession session(Map<String, String> overrides) {
    Map<String, String> atStart = new HashMap<>(overrides);
    atStart
        .keySet()
        .removeIf(key -> KnownSettings.perSession(key) || (embedded() && LIVE.contains(key)));
    if (running == null
        || !running.startedWith.equals(atStart)
        || running.root.sparkContext().isStopped()) {
      stop();
      running = new SparkEngine(atStart);
    }
    // JMH calls from a new thread each time.
    UserJars.load(ThisFork.settings().conf());
    return running.sessionWith(overrides);
  }

  /** Whether tasks run in this JVM. */
  public static boolean embedded() {
    return ContextConf.isEmbedded(ThisFork.settings().master());
  }

  /** The events since the last call. Their shuffle files are removed. */
  public static synchronized EventLog finishJob() {
    SparkEngine engine = requireNonNull(running);
    EventLog log = engine.recorder.drain();
    Driver.removeShuffles(engine.root.sparkContext());
    return log;
  }

  /** The same, as an event log in this file, which holds the settings unredacted. */
  public static synchronized void finishJob(Path file) throws IOException {
    SparkEngine engine = requireNonNull(running);
    engine.recorder.drainTo(file);
    Driver.removeShuffles(engine.root.sparkContext());
  }

  public static synchronized void stop() {
    if (running != null) {
      running.root.stop();
      running = null;
    }
  }

  private SparkSession sessionWith(Map<String, String> overrides) {
    for (String key : LIVE) {
      Optional.ofNullable(overrides.getOrDefault(key, ThisFork.settings().conf().get(key)))
          .ifPresentOrElse(
              value -> Driver.liveConf().set(key, value), () -> Driver.liveConf().remove(key));
    }
    SparkSession session = sessions.computeIfAbsent(Map.copyOf(overrides), this::newSession);
    SparkSession.setActiveSession(session);
    return session;
  }

  private SparkSession newSession(Map<String, String> overrides) {
    SparkSession session = root.newSession();
    overrides.keySet().stream()
        .filter(KnownSettings::perSession)
        .forEach(key -> session.conf().set(key, requireNonNull(overrides.get(key))));
    return session;
  }

  private static SparkSession start(SparkConf conf) {
    try {
      SparkSession session = SparkSession.builder().config(conf).getOrCreate();
      if (!embedded()) {
        Driver.awaitExecutors(session.sparkContext(), EXECUTOR_WAIT);
      }
      return session;
    } catch (Refusal e) {
      throw e;
    } catch (Exception e) {
      String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new Refusal(
          "Spark did not start on "
              + conf.get("spark.master")
              + " ("
              + cause
              + "); check --master and --conf",
          e);
    }
  }
}
