package io.skewbench.views.sweep;

import io.skewbench.core.metrics.MetricSpec;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.VariantRun;
import io.skewbench.core.suites.Profile;
import io.skewbench.verdict.sweep.Blocks;
import io.skewbench.verdict.sweep.SuiteVerdict;
import io.skewbench.views.document.TextTable;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A run's verdicts for the terminal. */
public final class SweepText {
  private SweepText() {}

  public static String of(Run run) {
    StringBuilder text = new StringBuilder();
    for (SuiteVerdict verdict : SuiteVerdict.of(run)) {
      text.append(verdict.suite().name())
          .append(": ")
          .append(verdict.suite().question())
          .append('\n');
      verdict
          .scenarios()
          .forEach(scenario -> text.append(scenario(run, verdict, scenario)).append('\n'));
    }
    return text.append(footer(run)).toString();
  }

  /** Such as {@code 3 to 7 interleaved forks}. */
  public static String forks(Run run) {
    return (run.forks() == run.mostForks() ? "" : run.forks() + " to ")
        + run.mostForks()
        + (run.isolated() ? " isolated" : " interleaved")
        + (run.mostForks() == 1 ? " fork" : " forks");
  }

  private static String scenario(Run run, SuiteVerdict verdict, SuiteVerdict.Scenario scenario) {
    StringBuilder text = new StringBuilder();
    if (!scenario.label().isEmpty()) {
      text.append("  with ").append(scenario.label()).append('\n');
    }
    TextTable medians = new TextTable();
    verdict.medians(scenario, run.slots()).forEach(medians::row);
    text.append('\n').append(medians.render("  ")).append('\n');
    if (scenario.rows().stream().anyMatch(row -> !row.effects().isEmpty())) {
      text.append(ratios(verdict, scenario).render("  ")).append('\n');
      verdict
          .judged()
          .forEach(
              metric ->
                  text.append("  => ")
                      .append(TextTable.printable(scenario.answer(metric)))
                      .append('\n'));
    }
    scenario
        .remarks(VariantRun::notes)
        .forEach(note -> text.append("  note: ").append(TextTable.printable(note)).append('\n'));
    return text.toString();
  }

  private static TextTable ratios(SuiteVerdict verdict, SuiteVerdict.Scenario scenario) {
    TextTable table = new TextTable();
    table.row(
        cells(
            "against " + scenario.rows().get(0).label(),
            verdict.judged().stream().map(MetricSpec::label)));
    for (SuiteVerdict.Row row : scenario.rows().subList(1, scenario.rows().size())) {
      table.row(
          cells(
              row.label(),
              verdict.judged().stream()
                  .map(
                      metric ->
                          row.effect(metric)
                              .map(effect -> effect.figures() + " " + effect.words())
                              .orElse("-"))));
    }
    return table;
  }

  private static String footer(Run run) {
    int checks = run.variants().stream().mapToInt(variant -> variant.checks().size()).sum();
    String method =
        run.profile() == Profile.smoke
            ? "A smoke run only checks; its times mean nothing."
            : run.forks() < 2
                ? "One fork gives no interval; use --forks 3 or more."
                : String.format(
                    Locale.ROOT,
                    "Intervals are over %s and hold together with %.1f%% confidence for each suite and metric.",
                    forks(run),
                    100 * (1 - Blocks.ALPHA));
    return (run.partial() ? "PARTIAL RUN. " : "")
        + checks
        + " checks of answers and mechanisms passed. "
        + method
        + "\n";
  }

  private static List<String> cells(String first, Stream<String> rest) {
    return Stream.concat(Stream.of(first), rest).toList();
  }
}
