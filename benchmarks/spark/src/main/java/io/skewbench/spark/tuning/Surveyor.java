package io.skewbench.spark.tuning;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.skewbench.core.Refusal;
import io.skewbench.core.tuning.Candidate;
import io.skewbench.core.tuning.Survey;
import io.skewbench.core.tuning.Tuning;
import io.skewbench.diagnosis.aqe.Reason;
import io.skewbench.harness.fork.Failures;
import io.skewbench.harness.fork.ThisFork;
import io.skewbench.spark.engine.SparkEngine;
import io.skewbench.spark.input.UserTable;
import io.skewbench.spark.internals.Execution;
import io.skewbench.spark.jobs.TracedJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * The first fork of {@code tune}: finds the candidates that give the query's answer and change how
 * it runs.
 */
public final class Surveyor {
  private static final int MOST_COMBINATIONS = 64;

  private final Survey survey;
  private final List<String> wrong = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private @Nullable Execution latest;

  private Surveyor(Survey survey) {
    this.survey = survey;
  }

  public static void main(String[] args) {
    ThisFork.serve(Survey.class, Surveyor::survey);
  }

  static Survey.Result survey(Survey survey) {
    return new Surveyor(survey).run();
  }

  private Survey.Result run() {
    survey.tries().forEach((key, values) -> values.forEach(value -> Reach.check(key, value)));
    List<Map<String, String>> tried = combinations();
    Candidate yours = survey.baseline();
    Stream.concat(Stream.of(yours), survey.rewrites().stream())
        .forEach(query -> UserQuery.check(SparkEngine.session(), query));
    Fingerprint answer = answer();
    TracedJob baseline = traced();
    survey.tries().keySet().forEach(key -> Reach.checkAgainst(baseline, key));
    requireDeterministic(answer, baseline);

    Proposals proposals = new Proposals(baseline, ThisFork.settings().slots());
    proposals
        .skew()
        .ifPresent(
            why ->
                notes.add(
                    "A join is skewed and AQE did not split it. "
                        + why.reasons().stream().map(Reason::label).collect(joining(", "))));
    List<Candidate> settings =
        (tried.isEmpty() ? proposals.settings() : tried).stream().map(yours::with).toList();
    List<Candidate> worthTiming = new ArrayList<>(List.of(yours));
    List<Candidate> idle = new ArrayList<>();
    for (Candidate candidate :
        Stream.concat(settings.stream(), survey.rewrites().stream()).toList()) {
      Optional<String> difference = difference(answer, plan(candidate));
      TracedJob job = traced();
      difference.ifPresentOrElse(
          how -> wrong.add(candidate.name() + " is WRONG: it gives " + how + "."),
          () -> (changedNothing(candidate, job, baseline) ? idle : worthTiming).add(candidate));
    }
    if (!tried.isEmpty() && idle.size() == tried.size()) {
      String why =
          proposals
              .skew()
              .map(
                  unsplit ->
                      "AQE did not split the join: "
                          + unsplit.reasons().stream().map(Reason::label).collect(joining(", "))
                          + ".")
              .orElse("");
      throw Reach.refusal(
          String.join(", ", survey.tries().keySet()),
          "every value leaves the plan and its tasks as they are",
          ("try others, or no --try. " + why).strip());
    }
    idle.forEach(
        candidate ->
            notes.add(
                candidate.name()
                    + " leaves the plan and its tasks as they are, so it is not timed."));
    return new Survey.Result(new Tuning(survey.tables(), worthTiming, answer.rows()), wrong, notes);
  }

  private Fingerprint answer() {
    try {
      return UserTable.reading(
          String.join(" or ", survey.tables().values()),
          () -> Fingerprint.reference(() -> plan(survey.baseline())));
    } catch (Refusal e) {
      throw e;
    } catch (Exception e) {
      throw new Refusal(
          "the query fails as it is ("
              + Failures.explain(e).reason()
              + "); mend that before tuning it",
          e);
    }
  }

  /** A candidate that fails where the query does not is as wrong as one with other rows. */
  private static Optional<String> difference(Fingerprint answer, Execution candidate) {
    try {
      return answer.difference(candidate);
    } catch (Exception e) {
      return Optional.of("an error (" + Failures.explain(e).reason() + ")");
    }
  }

  /**
   * A second run, partitioned differently, exposes an answer that depends on chance, the clock or
   * row order.
   */
  private void requireDeterministic(Fingerprint answer, TracedJob baseline) {
    int partitions =
        Integer.parseInt(
            baseline
                .execution()
                .setup()
                .conf()
                .getOrDefault("spark.sql.shuffle.partitions", "200"));
    Candidate reshuffled =
        survey
            .baseline()
            .with(
                Map.of(
                    "spark.sql.shuffle.partitions",
                    Integer.toString(partitions + 1),
                    "spark.sql.adaptive.coalescePartitions.enabled",
                    "false"));
    Optional<String> difference = answer.difference(plan(reshuffled));
    if (difference.isPresent()) {
      throw new Refusal(
          "the query is not deterministic, so no candidate can be checked: a second run gave "
              + difference.get()
              + "; remove rand() and the clock, sort collected lists, and give each LIMIT, first() and row_number() a total order");
    }
  }

  private static boolean changedNothing(Candidate candidate, TracedJob job, TracedJob baseline) {
    return !candidate.conf().isEmpty()
        && candidate.conf().keySet().stream().allMatch(Reach::shapesThePlan)
        && shape(job).equals(shape(baseline));
  }

  private static List<Object> shape(TracedJob job) {
    return List.of(
        job.execution().outline(),
        job.stages().stream().map(stage -> stage.tasks().size()).sorted().toList());
  }

  private List<Map<String, String>> combinations() {
    List<Map<String, String>> combinations = List.of(Map.of());
    for (Map.Entry<String, List<String>> setting : survey.tries().entrySet()) {
      List<Map<String, String>> longer = new ArrayList<>();
      for (Map<String, String> combination : combinations) {
        for (String value : setting.getValue()) {
          longer.add(new TreeMap<>(combination));
          longer.get(longer.size() - 1).put(setting.getKey(), value);
        }
      }
      if (longer.size() > MOST_COMBINATIONS) {
        throw new Refusal(
            "--try makes more than " + MOST_COMBINATIONS + " combinations; give fewer values");
      }
      combinations = longer;
    }
    return survey.tries().isEmpty() ? List.of() : combinations;
  }

  private Execution plan(Candidate candidate) {
    SparkSession session = SparkEngine.session(candidate.conf());
    UserQuery.register(session, survey.tables());
    SparkEngine.finishJob();
    latest = new Execution(UserQuery.of(session, candidate));
    return latest;
  }

  /** The latest run, without the jobs that read its tables' schemas. */
  private TracedJob traced() {
    return new TracedJob(requireNonNull(latest), SparkEngine.finishJob());
  }
}
