package io.skewbench.flink.cluster;

import io.skewbench.core.Refusal;
import io.skewbench.core.forks.ForkRecord;
import io.skewbench.core.metrics.Unit;
import io.skewbench.harness.fork.ThisFork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/** This JVM's Flink cluster. It outlives every variant, and no job on it runs forever. */
public final class Cluster {
  /** The most subtasks that an operator may have. */
  public static final int SLOTS = 16;

  static final ConfigOption<Duration> JOB_TIMEOUT =
      ConfigOptions.key("skewbench.job.timeout").durationType().defaultValue(Duration.ofMinutes(5));

  private static final String LOOPBACK = "127.0.0.1";

  /** No user's setting replaces these. */
  static final Map<String, String> PINNED =
      Map.of(
          "rest.address",
          LOOPBACK,
          "rest.bind-address",
          LOOPBACK,
          "rest.bind-port",
          "0",
          "jobmanager.rpc.address",
          LOOPBACK,
          "jobmanager.bind-host",
          LOOPBACK,
          "taskmanager.host",
          LOOPBACK,
          "taskmanager.bind-host",
          LOOPBACK,
          "taskmanager.numberOfTaskSlots",
          String.valueOf(SLOTS),
          RestartStrategyOptions.RESTART_STRATEGY.key(),
          "none");

  private static @Nullable Cluster started;

  private final Configuration settings;
  private final MiniCluster flink;

  private Cluster(Configuration settings) throws Exception {
    this.settings = settings;
    flink =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(settings)
                .setCommonBindAddress(LOOPBACK)
                .setNumSlotsPerTaskManager(SLOTS)
                .build());
    flink.start();
  }

  /**
   * Starts it on the first call, with that call's settings.
   *
   * @param name what a run calls this Flink among its versions
   */
  public static synchronized Cluster start(UserSettings user, String name) throws Exception {
    if (started == null) {
      Map<String, String> settings = new HashMap<>(user.forFlink());
      settings.putAll(PINNED);
      started = new Cluster(Configuration.fromMap(settings));
      ThisFork.send(new ForkRecord.Version(name, EnvironmentInformation.getVersion()));
    }
    return started;
  }

  /** Refuses a parallelism that would wait for slots for ever. */
  public static void checkParallelism(String param, int tasks) {
    if (tasks < 1 || tasks > SLOTS) {
      throw new Refusal(
          param
              + "="
              + tasks
              + " does not fit the embedded Flink's slots; give a number from 1 to "
              + SLOTS);
    }
  }

  /** Where a job is defined; {@code own} settings win over the user's. */
  public StreamExecutionEnvironment environment(Map<String, String> own) {
    Configuration job = new Configuration(settings);
    own.forEach(job::setString);
    return new StreamExecutionEnvironment(job);
  }

  /** Runs a job to its end. A failure carries its cause, and a job that hangs is cancelled. */
  public void run(JobGraph job) throws Exception {
    Duration limit = settings.get(JOB_TIMEOUT);
    flink.submitJob(job).get();
    try {
      JobResult result =
          flink.requestJobResult(job.getJobID()).get(limit.toMillis(), TimeUnit.MILLISECONDS);
      result.toJobExecutionResult(getClass().getClassLoader());
    } catch (TimeoutException e) {
      String unfinished =
          graph(job).getAllVertices().values().stream()
              .filter(vertex -> !vertex.getAggregateState().isTerminal())
              .map(vertex -> vertex.getName())
              .sorted()
              .collect(Collectors.joining("; "));
      flink.cancelJob(job.getJobID()).get(1, TimeUnit.MINUTES);
      throw new TimeoutException(
          "a Flink job was cancelled after "
              + Unit.MILLIS.format((double) limit.toMillis())
              + ", waiting for "
              + unfinished
              + "; if it is only slow, raise --conf "
              + JOB_TIMEOUT.key());
    }
  }

  /** What a finished job ran, from the sources on. */
  public List<Vertex> vertices(JobGraph job) throws ExecutionException, InterruptedException {
    List<Vertex> vertices = new ArrayList<>();
    graph(job).getVerticesTopologically().forEach(vertex -> vertices.add(Vertex.of(vertex)));
    return vertices;
  }

  private AccessExecutionGraph graph(JobGraph job) throws ExecutionException, InterruptedException {
    return flink.getArchivedExecutionGraph(job.getJobID()).get();
  }
}
