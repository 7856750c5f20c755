package io.skewbench.analysis.sweep;


import io.skewbench.analysis.text.TextTable;
import io.skewbench.model.metrics.Metric;
import io.skewbench.model.runs.Run;
import io.skewbench.model.suites.Profile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

  private static String scenario(Run run, SuiteVerdict verdict, SuiteVerdict.Scenario scenario) {
    StringBuilder text = new StringBuilder();
    if (!scenario.label().isEmpty()) {
      text.append("  with ").append(scenario.label()).append('\n');
    }
    text.append('\n').append(medians(run, verdict, scenario).render("  ")).append('\n');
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
    notes(scenario)
        .forEach(note -> text.append("  note: ").append(TextTable.printable(note)).append('\n'));
    return text.toString();
  }

  private static TextTable medians(Run run, SuiteVerdict verdict, SuiteVerdict.Scenario scenario) {
    List<Metric> columns =
        Stream.concat(verdict.judged().stream(), verdict.suite().shown().stream())
            .distinct()
            .filter(
                metric ->
                    scenario.rows().stream().anyMatch(row -> row.run().median(metric).isPresent()))
            .toList();
    TextTable table = new TextTable();
    table.row(
        cells(
            "median",
            columns.stream()
                .map(
                    metric ->
                        metric == Metric.PROJECTED_TIME
                            ? "projected, " + run.slots() + " slots"
                            : metric.label())));
    for (SuiteVerdict.Row row : scenario.rows()) {
      table.row(
          cells(
              row.label(),
              columns.stream()
                  .map(
                      metric ->
                          row.run().median(metric).stream()
                              .mapToObj(metric.unit()::format)
                              .findFirst()
                              .orElse("-"))));
    }
    return table;
  }

  private static TextTable ratios(SuiteVerdict verdict, SuiteVerdict.Scenario scenario) {
    TextTable table = new TextTable();
    table.row(
        cells(
            "against " + scenario.rows().get(0).label(),
            verdict.judged().stream().map(Metric::label)));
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

  /** A note that every variant has is said once; any other names its variants. */
  private static List<String> notes(SuiteVerdict.Scenario scenario) {
    Map<String, List<String>> labels = new LinkedHashMap<>();
    scenario
        .rows()
        .forEach(
            row ->
                row.run()
                    .notes()
                    .forEach(
                        note ->
                            labels
                                .computeIfAbsent(note, first -> new ArrayList<>())
                                .add(row.label())));
    return labels.entrySet().stream()
        .map(
            note ->
                (note.getValue().size() == scenario.rows().size()
                        ? ""
                        : String.join(", ", note.getValue()) + ": ")
                    + note.getKey())
        .toList();
  }

  private static String footer(Run run) {
    int checks = run.variants().stream().mapToInt(variant -> variant.checks().size()).sum();
    int forks =
        run.variants().stream()
            .mapToInt(variant -> variant.forks(Metric.WALL_TIME).size())
            .min()
            .orElse(0);
    String method =
        run.profile() == Profile.smoke
            ? "A smoke run only checks; its times mean nothing."
            : forks < 2
                ? "One fork gives no interval; use --forks 3 or more."
                : String.format(
                    Locale.ROOT,
                    "Intervals are over %d %s forks and hold together with %.1f%% confidence for each suite and metric.",
                    forks,
                    run.isolated() ? "isolated" : "interleaved",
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
