package io.skewbench.diagnosis.eventlog;

import static java.util.Objects.requireNonNull;

import io.skewbench.diagnosis.aqe.PlanNode;
import io.skewbench.diagnosis.aqe.SparkSetup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Follows the events, and hands over each query as it ends so that its tasks can be forgotten. */
final class Replay implements Consumer<Event> {
  private final Consumer<Query> sink;
  private final SecretsSeen seen = new SecretsSeen();
  private final Map<String, String> conf = new HashMap<>();
  private final Map<String, Integer> executorCores = new HashMap<>();
  private final Map<Long, StageTotals> totals = new TreeMap<>();
  private final Map<Long, Open> queries = new HashMap<>();
  private final Map<Long, Open> plainJobs = new HashMap<>();
  private final Map<Integer, Open> owners = new HashMap<>();
  private final Map<StageTotals, LoggedStage.Builder> gathering = new HashMap<>();
  private final Open orphans = new Open();
  private String version = "";
  private String name = "";
  private int cores;
  private int coresPerTask = 1;
  private long startMillis;
  private long endMillis;
  private boolean ended;

  /** A query that has not ended. */
  private static final class Open {
    final Map<String, String> conf = new HashMap<>();
    final Set<Integer> stageIds = new HashSet<>();
    final List<StageTotals> stages = new ArrayList<>();
    @Nullable PlanNode plan;
  }

  Replay(Consumer<Query> sink) {
    this.sink = sink;
  }

  @Override
  public void accept(Event event) {
    if (event instanceof Event.TaskEnd end) {
      StageTotals stage = stage(end.stageId(), end.attempt());
      stage.add(end);
      LoggedStage.Builder tasks = gathering.get(stage);
      if (tasks != null && end.reason().equals("Success")) {
        tasks.add(end, cores / coresPerTask);
      }
    } else if (event instanceof Event.StageChange change) {
      stageChanged(change.info());
    } else if (event instanceof Event.JobStart job) {
      jobStarted(job);
    } else if (event instanceof Event.JobEnd job) {
      close(plainJobs.remove(job.id()));
    } else if (event instanceof Event.Planned planned) {
      Open query = queries.computeIfAbsent(planned.executionId(), id -> new Open());
      query.plan = planned.sparkPlanInfo();
      configure(query.conf, planned.modifiedConfigs());
    } else if (event instanceof Event.QueryEnd query) {
      close(queries.remove(query.executionId()));
    } else if (event instanceof Event.ExecutorChange executor) {
      int now = executor.info() == null ? 0 : executor.info().cores();
      cores += now - Objects.requireNonNullElse(executorCores.put(executor.id(), now), 0);
    } else if (event instanceof Event.Environment environment) {
      configure(conf, environment.spark());
      seen.add(environment.hadoop());
      seen.add(environment.system());
      String cpus = environment.spark().getOrDefault("spark.task.cpus", "1");
      coresPerTask = cpus.matches("[1-9]\\d{0,3}") ? Integer.parseInt(cpus) : 1;
    } else if (event instanceof Event.LogStart start) {
      version = start.version();
    } else if (event instanceof Event.ApplicationStart start) {
      name = start.name();
      startMillis = start.millis();
    } else if (event instanceof Event.ApplicationEnd end) {
      ended = true;
      endMillis = end.millis();
    }
  }

  /** Hands over the queries that never ended. */
  Application finish(List<String> notes) {
    queries.values().forEach(this::close);
    plainJobs.values().forEach(this::close);
    close(orphans);
    List<StageTotals> stages = List.copyOf(totals.values());
    long start =
        LongStream.concat(
                LongStream.of(startMillis), stages.stream().mapToLong(StageTotals::submittedMillis))
            .filter(millis -> millis > 0)
            .min()
            .orElse(0);
    long end = stages.stream().mapToLong(StageTotals::endMillis).reduce(endMillis, Math::max);
    return new Application(
        seen.secrets().scrub(name), version, ended, Math.max(0, end - start), stages, notes);
  }

  private void jobStarted(Event.JobStart job) {
    String execution = job.properties().getOrDefault("spark.sql.execution.id", "");
    Open query = execution.matches("\\d{1,18}") ? queries.get(Long.valueOf(execution)) : null;
    Open owner = query != null ? query : plainJobs.computeIfAbsent(job.id(), id -> new Open());
    configure(owner.conf, job.properties());
    owner.stageIds.addAll(job.stageIds());
    job.stageIds().forEach(stage -> owners.put(stage, owner));
  }

  private void stageChanged(Event.StageInfo info) {
    StageTotals stage = stage(info.id(), info.attempt());
    stage.add(info, seen.secrets().scrub(info.name()));
    LoggedStage.Builder tasks = gathering.get(stage);
    if (tasks != null) {
      tasks.add(info);
    }
  }

  private StageTotals stage(int id, int attempt) {
    return totals.computeIfAbsent(
        ((long) id << Integer.SIZE) + attempt,
        key -> {
          StageTotals stage = new StageTotals(id, attempt);
          owners.getOrDefault(id, orphans).stages.add(stage);
          gathering.put(stage, new LoggedStage.Builder());
          return stage;
        });
  }

  private void configure(Map<String, String> kept, Map<String, String> settings) {
    seen.add(settings);
    settings.forEach(
        (key, value) -> {
          if (key.startsWith("spark.sql.adaptive.") || key.startsWith("spark.shuffle.")) {
            kept.put(key, value);
          }
        });
  }

  private void close(@Nullable Open query) {
    if (query == null) {
      return;
    }
    query.stageIds.forEach(stage -> owners.remove(stage, query));
    Map<String, String> settings = new HashMap<>(conf);
    settings.putAll(query.conf);
    List<LoggedStage> stages =
        query.stages.stream()
            .map(stage -> requireNonNull(gathering.remove(stage)).build(stage))
            .toList();
    sink.accept(new Query(query.plan, new SparkSetup(version, settings), stages, seen.secrets()));
  }
}
