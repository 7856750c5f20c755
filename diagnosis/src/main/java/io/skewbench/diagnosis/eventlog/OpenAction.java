package io.skewbench.diagnosis.eventlog;

import io.skewbench.core.secrets.Secrets;
import io.skewbench.core.stages.Site;
import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.Where;
import io.skewbench.diagnosis.aqe.SparkSetup;
import io.skewbench.diagnosis.plans.Fragment;
import io.skewbench.diagnosis.plans.PlanNode;
import io.skewbench.diagnosis.plans.Sites;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers a statement or an RDD job as its events come. */
final class OpenAction {
  private static final String DESCRIPTION = "spark.job.description";
  private static final int MOST_DESCRIPTION_CHARS = 300;

  final Map<String, String> settings = new HashMap<>();
  final Set<Integer> stageIds = new HashSet<>();
  final Map<Long, OpenStage> stages = new TreeMap<>();

  private final Map<Long, Long> driverMetrics = new HashMap<>();
  private final @Nullable Long execution;
  private final @Nullable Long job;
  private @Nullable PlanNode plan;
  private String description = "";
  private boolean described;
  private String failure = "";
  private long startMillis;
  private long endMillis;

  OpenAction(@Nullable Long execution, @Nullable Long job) {
    this.execution = execution;
    this.job = job;
  }

  void add(Event.Planned planned) {
    plan = planned.sparkPlanInfo();
    description = planned.description().isEmpty() ? description : planned.description();
    startMillis = startMillis > 0 ? startMillis : planned.time();
    settings.putAll(planned.modifiedConfigs());
  }

  void add(Event.JobStart start) {
    settings.putAll(start.properties());
    stageIds.addAll(start.stageIds());
    startMillis = startMillis > 0 ? startMillis : start.millis();
    // The jobs of a broadcast or a file listing describe themselves.
    String own = start.properties().getOrDefault(DESCRIPTION, "");
    if (!own.isEmpty()
        && (description.isEmpty() || description.equals(own) || own.startsWith(description))) {
      description = own;
      described = true;
    } else if (description.isEmpty()) {
      description =
          start.stages().stream()
              .max(Comparator.comparingInt(Event.StageInfo::id))
              .map(Event.StageInfo::name)
              .orElse("");
    }
  }

  void add(Event.DriverUpdates updates) {
    updates.accumUpdates().stream()
        .filter(update -> update.size() == 2 && !update.contains(null))
        .forEach(update -> driverMetrics.merge(update.get(0), update.get(1), Long::sum));
  }

  /** AQE cancels the jobs that a new plan does not need, which is no failure of the statement. */
  void jobEnded(Event.JobEnd end, Secrets secrets) {
    String cause = RootCause.of(end.failure(), secrets);
    if (execution == null || !cause.contains("cancelled")) {
      ended(end.millis(), cause);
    }
  }

  void ended(long millis, String cause) {
    endMillis = Math.max(endMillis, millis);
    failure = failure.isEmpty() ? cause : failure;
  }

  Action close(SparkSetup spark, Secrets secrets) {
    String line = secrets.scrub(description).strip().replaceAll("\\s+", " ");
    Where where =
        new Where(
            execution,
            job,
            line.length() > MOST_DESCRIPTION_CHARS
                ? line.substring(0, MOST_DESCRIPTION_CHARS) + "..."
                : line,
            described,
            plan == null ? "" : secrets.scrub(Sites.target(plan)),
            List.of(),
            Site.UNKNOWN);
    List<Stage> closed =
        stages.values().stream().map(stage -> stage.close(where, secrets)).toList();
    Map<Long, Long> metrics = new HashMap<>(driverMetrics);
    closed.forEach(
        stage -> stage.metrics().forEach((id, value) -> metrics.merge(id, value, Math::max)));
    long start =
        startMillis > 0
            ? startMillis
            : closed.stream().mapToLong(Stage::submittedMillis).min().orElse(0);
    long end =
        closed.stream()
            .mapToLong(Stage::completedMillis)
            .reduce(Math.max(start, endMillis), Math::max);
    return new Action(
        where,
        start,
        end,
        failure,
        plan,
        spark,
        closed.stream().map(stage -> located(Fragment.of(plan, stage, closed), secrets)).toList(),
        metrics,
        secrets);
  }

  private static Stage located(Fragment fragment, Secrets secrets) {
    Stage stage = fragment.stage();
    List<String> operators =
        fragment.isPlanned()
            ? fragment.outline()
            : stage.where().operators().stream().map(secrets::scrub).toList();
    return stage.at(
        stage.where().at(operators, Sites.of(fragment, fragment.largestTask()).scrubbed(secrets)));
  }
}
