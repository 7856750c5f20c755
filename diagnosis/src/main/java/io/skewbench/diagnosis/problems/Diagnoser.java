package io.skewbench.diagnosis.problems;

import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.StageSummary;
import io.skewbench.diagnosis.eventlog.Application;
import io.skewbench.diagnosis.eventlog.EventLog;
import io.skewbench.diagnosis.eventlog.LoggedStage;
import io.skewbench.diagnosis.eventlog.Query;
import io.skewbench.diagnosis.eventlog.StageTotals;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Diagnoses an event log, query by query as it streams past. */
public final class Diagnoser {
  private static final int MOST_SUMMARIES = 20;
  private static final int MOST_UNFINISHED_NOTES = 5;

  /** A problem matters from this share of all stages' time, summed over its repeats. */
  private static final double LEAST_SHARE = 0.01;

  private final Map<StageTotals, List<Suspect>> suspects = new HashMap<>();
  private final PriorityQueue<Summarised> costliest =
      new PriorityQueue<>(Comparator.comparingLong(Summarised::costMillis));

  private record Summarised(StageTotals stage, long costMillis, StageSummary summary) {}

  /** A stage that runs in a loop or a stream has the same name each time. */
  private record Problem(String stageName, Finding.Kind kind) {}

  private Diagnoser() {}

  /**
   * Reads a log file, a rolling directory or a zip of either.
   *
   * @throws Refusal if it is no event log, or is corrupt before its last line
   */
  public static Diagnosis diagnose(Path eventLog) {
    Diagnoser diagnoser = new Diagnoser();
    return diagnoser.conclude(
        EventLog.read(
            eventLog, query -> query.stages().forEach(stage -> diagnoser.examine(query, stage))));
  }

  private void examine(Query query, LoggedStage logged) {
    Stage stage = logged.stage();
    if (stage.tasks().stream()
        .allMatch(task -> task.durationMillis() < SkewCheck.LEAST_WAIT_MILLIS)) {
      return;
    }
    WhatIf whatIf = new WhatIf(logged);
    DiskCheck disk = new DiskCheck(stage, whatIf);
    List<Suspect> found =
        Stream.of(
                new SkewCheck(query, logged, whatIf).run(),
                new StragglerCheck(query, logged, whatIf).run(),
                disk.spill(),
                disk.shuffleWrite())
            .flatMap(Optional::stream)
            .sorted(Comparator.comparingLong(suspect -> -suspect.finding().costMillis()))
            .toList();
    if (!found.isEmpty()) {
      suspects.put(logged.totals(), found);
      costliest.add(
          new Summarised(
              logged.totals(), found.get(0).finding().costMillis(), StageSummary.of(stage)));
      if (costliest.size() > MOST_SUMMARIES) {
        costliest.remove();
      }
    }
  }

  private Diagnosis conclude(Application application) {
    Map<Problem, Long> stakes = new HashMap<>();
    suspects.forEach(
        (stage, found) ->
            found.forEach(
                suspect ->
                    stakes.merge(problem(stage, suspect), suspect.stakeMillis(), Long::sum)));
    double least = LEAST_SHARE * application.stages().stream().mapToLong(Diagnoser::millis).sum();
    Map<StageTotals, StageSummary> summaries =
        costliest.stream().collect(Collectors.toMap(Summarised::stage, Summarised::summary));
    List<StageDiagnosis> stages = new ArrayList<>();
    for (StageTotals stage : application.stages()) {
      List<Finding> findings =
          suspects.getOrDefault(stage, List.of()).stream()
              .filter(suspect -> stakes.getOrDefault(problem(stage, suspect), 0L) >= least)
              .map(Suspect::finding)
              .toList();
      stages.add(describe(stage, findings, findings.isEmpty() ? null : summaries.get(stage)));
    }
    List<Finding> ranked = Diagnosis.rank(stages).stream().map(Diagnosis.Ranked::finding).toList();
    return new Diagnosis(
        application.name(),
        application.sparkVersion(),
        application.complete(),
        application.durationMillis(),
        notes(application),
        stages,
        NextCommand.after(ranked).orElse(null));
  }

  private static Problem problem(StageTotals stage, Suspect suspect) {
    return new Problem(stage.name(), suspect.finding().kind());
  }

  private static long millis(StageTotals stage) {
    return stage.endMillis() - stage.submittedMillis();
  }

  private static StageDiagnosis describe(
      StageTotals stage, List<Finding> findings, @Nullable StageSummary summary) {
    return new StageDiagnosis(
        stage.id(),
        stage.attempt(),
        stage.name(),
        stage.status(),
        millis(stage),
        stage.succeeded(),
        stage.failed(),
        stage.killed(),
        stage.speculative(),
        stage.writeBytes(),
        stage.readBytes(),
        stage.spillBytes(),
        findings,
        summary);
  }

  private static List<String> notes(Application application) {
    List<String> notes = new ArrayList<>(application.notes());
    if (!application.complete()) {
      notes.add(
          "The log is still in progress, or the application was killed: only finished tasks are counted.");
    }
    application.stages().stream()
        .filter(stage -> !stage.status().equals("complete") && stage.succeeded() < stage.planned())
        .sorted(Comparator.comparingLong(Diagnoser::millis).reversed())
        .limit(MOST_UNFINISHED_NOTES)
        .forEach(
            stage ->
                notes.add(
                    "%s %s with %d of %d tasks done; the log cannot tell how much the rest had to read."
                        .formatted(
                            describe(stage, List.of(), null).title(),
                            stage.status().equals("failed") ? "failed" : "is still running,",
                            stage.succeeded(),
                            stage.planned())));
    return notes;
  }
}
