package io.skewbench.diagnosis.eventlog;

import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.StageState;
import io.skewbench.diagnosis.aqe.SparkSetup;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the events, and hands over each action soon after its end so that it can be forgotten.
 */
final class Replay implements Consumer<Event> {
  static final String EXECUTION_ID = "spark.sql.execution.id";

  /** A killed task ends after its job, so this many ended actions wait for such tasks. */
  private static final int WAITING = 4;

  private final Consumer<Action> sink;
  private final SettingsSeen settings = new SettingsSeen();
  private final Set<Gap> gaps = EnumSet.of(Gap.NO_START, Gap.NO_END);
  private final Map<String, Integer> executorCores = new HashMap<>();
  private final Map<Long, OpenAction> executions = new TreeMap<>();
  private final Map<Long, OpenAction> jobs = new TreeMap<>();
  private final Set<OpenAction> plainJobs = new LinkedHashSet<>();
  private final Deque<OpenAction> ended = new ArrayDeque<>();
  private final OpenAction orphans = new OpenAction(null, null);
  private final Map<Integer, OpenAction> owners = new HashMap<>();
  private final Map<Long, OpenStage> stages = new HashMap<>();
  private final Set<Long> handedOver = new HashSet<>();
  private final Map<Integer, Integer> rddOfStage = new HashMap<>();
  private final Map<Integer, Integer> stageOfRdd = new HashMap<>();

  private Map<String, String> jvm = Map.of();
  private String version = "";
  private String name = "";
  private int cores;
  private int coresPerTask = 1;
  private long startMillis = Long.MAX_VALUE;
  private long endMillis;
  private boolean leftRunning;

  Replay(Consumer<Action> sink) {
    this.sink = sink;
  }

  @Override
  public void accept(Event event) {
    if (event instanceof Event.TaskEnd end) {
      OpenStage stage = stage(end.stageId(), end.attempt());
      if (stage != null) {
        stage.add(end, cores / coresPerTask, settings.secrets());
      }
    } else if (event instanceof Event.StageChange change) {
      stageChanged(change.info());
    } else if (event instanceof Event.JobStart job) {
      jobStarted(job);
    } else if (event instanceof Event.JobEnd job) {
      jobEnded(job);
    } else if (event instanceof Event.Planned planned) {
      settings.add(planned.modifiedConfigs());
      executions
          .computeIfAbsent(planned.executionId(), id -> new OpenAction(id, null))
          .add(planned);
    } else if (event instanceof Event.DriverUpdates updates) {
      Optional.ofNullable(executions.get(updates.executionId()))
          .ifPresent(action -> action.add(updates));
    } else if (event instanceof Event.ExecutionEnd end) {
      OpenAction action = executions.remove(end.executionId());
      if (action != null) {
        action.ended(end.time(), RootCause.of(end.errorMessage(), settings.secrets()));
        retire(action);
      }
    } else {
      applicationChanged(event);
    }
  }

  /**
   * Hands over the actions that never ended.
   *
   * @param whole whether the log's first file is there
   */
  Application finish(boolean whole) {
    Stream.of(ended, executions.values(), plainJobs)
        .flatMap(Collection::stream)
        .forEach(this::handOver);
    if (!orphans.stages.isEmpty()) {
      handOver(orphans);
    }
    if (!whole) {
      gaps.add(Gap.NO_START);
    }
    // Only in a log with both its ends does a half of something show that events were dropped.
    if ((!orphans.stages.isEmpty() && !gaps.contains(Gap.NO_START))
        || ((leftRunning || !jobs.isEmpty()) && !gaps.contains(Gap.NO_END))) {
      gaps.add(Gap.DROPPED_EVENTS);
    }
    long start = Math.min(startMillis, endMillis);
    return new Application(
        settings.secrets().scrub(name),
        settings.secrets().scrub(version),
        settings.secrets().scrub(jvm.getOrDefault("Java Version", "")),
        settings.secrets().scrub(jvm.getOrDefault("Scala Version", "")),
        start,
        endMillis - start,
        gaps);
  }

  private void applicationChanged(Event event) {
    if (event instanceof Event.ExecutorChange executor) {
      int now = executor.info() == null ? 0 : executor.info().cores();
      cores += now - Objects.requireNonNullElse(executorCores.put(executor.id(), now), 0);
    } else if (event instanceof Event.Environment environment) {
      settings.add(environment);
      jvm = environment.jvm();
      String cpus = environment.spark().getOrDefault("spark.task.cpus", "1");
      coresPerTask = cpus.matches("[1-9]\\d{0,3}") ? Integer.parseInt(cpus) : 1;
    } else if (event instanceof Event.LogStart start) {
      version = start.version();
    } else if (event instanceof Event.ApplicationStart start) {
      gaps.remove(Gap.NO_START);
      name = start.name();
      saw(start.millis());
    } else if (event instanceof Event.ApplicationEnd end) {
      gaps.remove(Gap.NO_END);
      saw(end.millis());
    }
  }

  private void jobStarted(Event.JobStart job) {
    settings.add(job.properties());
    String execution = job.properties().getOrDefault(EXECUTION_ID, "");
    OpenAction owner =
        execution.matches("\\d{1,18}") ? executions.get(Long.valueOf(execution)) : null;
    if (owner == null) {
      owner = new OpenAction(null, job.id());
      plainJobs.add(owner);
    }
    owner.add(job);
    jobs.put(job.id(), owner);
    for (int stage : job.stageIds()) {
      owners.put(stage, owner);
    }
    job.stages().stream()
        .filter(stage -> !stage.rdds().isEmpty())
        .forEach(stage -> rddOfStage.put(stage.id(), stage.rdds().get(0).id()));
  }

  private void jobEnded(Event.JobEnd job) {
    OpenAction owner = jobs.remove(job.id());
    if (owner != null) {
      owner.jobEnded(job, settings.secrets());
      if (plainJobs.remove(owner)) {
        retire(owner);
      }
    }
  }

  /** Under AQE a stage's parent is a skipped twin of the stage that ran; the two share an RDD. */
  private void stageChanged(Event.StageInfo info) {
    OpenStage stage = stage(info.id(), info.attempt());
    if (stage != null) {
      info.rdds().stream().findFirst().ifPresent(rdd -> stageOfRdd.put(rdd.id(), info.id()));
      List<Integer> parents =
          info.parents().stream()
              .map(parent -> stageOfRdd.getOrDefault(rddOfStage.get(parent), parent))
              .distinct()
              .toList();
      stage.add(info, parents, cores / coresPerTask, settings.secrets());
    }
  }

  /** Null for a stage that was handed over. */
  private @Nullable OpenStage stage(int id, int attempt) {
    long key = ((long) id << Short.SIZE) + attempt;
    OpenStage stage = stages.get(key);
    if (stage == null && !handedOver.contains(key)) {
      stage = new OpenStage(id, attempt);
      stages.put(key, stage);
      owners.getOrDefault(id, orphans).stages.put(key, stage);
    }
    return stage;
  }

  private void retire(OpenAction action) {
    ended.add(action);
    if (ended.size() > WAITING) {
      handOver(ended.remove());
    }
  }

  private void handOver(OpenAction open) {
    open.stageIds.forEach(stage -> owners.remove(stage, open));
    open.stages.keySet().forEach(stages::remove);
    handedOver.addAll(open.stages.keySet());
    Action action =
        open.close(new SparkSetup(version, settings.inForce(open.settings)), settings.secrets());
    saw(action.startMillis());
    saw(action.endMillis());
    for (Stage stage : action.stages()) {
      StageState.Status status = stage.state().status();
      leftRunning |= status == StageState.Status.RUNNING;
      // A later attempt can be completed by the tasks of an earlier one.
      if (status == StageState.Status.COMPLETE
          && stage.attempt() == 0
          && !stage.hasAllTasks()
          && !open.equals(orphans)) {
        gaps.add(Gap.DROPPED_EVENTS);
      }
    }
    sink.accept(action);
  }

  private void saw(long millis) {
    if (millis > 0) {
      startMillis = Math.min(startMillis, millis);
      endMillis = Math.max(endMillis, millis);
    }
  }
}
