package io.skewbench.views.sweep;

import static java.util.stream.Collectors.joining;

import io.skewbench.core.metrics.MetricSpec;
import io.skewbench.core.metrics.Unit;
import io.skewbench.core.runs.VariantRun;
import io.skewbench.core.suites.Kind;
import io.skewbench.core.suites.ParamSpec;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.verdict.sweep.SuiteVerdict;
import io.skewbench.views.charts.Figure;
import io.skewbench.views.charts.Lines;
import io.skewbench.views.document.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A suite's deciding metric against each size or count that it varied. */
final class Curves {
  private Curves() {}

  static List<Figure> of(SuiteVerdict verdict) {
    SuiteSpec suite = verdict.suite();
    List<VariantRun> runs =
        verdict.scenarios().stream()
            .flatMap(scenario -> scenario.rows().stream())
            .map(SuiteVerdict.Row::run)
            .filter(run -> run.median(suite.deciding()).isPresent())
            .toList();
    return suite.params().stream()
        .filter(
            param -> param.treatment() && (param.kind() == Kind.SIZE || param.kind() == Kind.COUNT))
        .flatMap(param -> against(suite, param, runs).stream())
        .toList();
  }

  private static Optional<Figure> against(SuiteSpec suite, ParamSpec param, List<VariantRun> all) {
    List<VariantRun> runs =
        all.stream()
            .filter(run -> !param.ignoredIn(run.variant().params()))
            .sorted(Comparator.comparingLong(run -> magnitude(value(run, param))))
            .toList();
    List<String> steps = runs.stream().map(run -> value(run, param)).distinct().toList();
    List<ParamSpec> others =
        suite.params().stream()
            .filter(other -> !other.equals(param))
            .filter(other -> runs.stream().map(run -> value(run, other)).distinct().count() > 1)
            .toList();
    MetricSpec metric = suite.deciding();
    Map<String, List<Lines.Point>> lines = new LinkedHashMap<>();
    for (VariantRun run : runs) {
      String name =
          others.stream()
              .filter(other -> !other.ignoredIn(run.variant().params()))
              .map(other -> other.name() + "=" + value(run, other))
              .collect(joining(" "));
      DoubleSummaryStatistics rounds =
          run.forks(metric).stream()
              .flatMap(List::stream)
              .mapToDouble(value -> value)
              .summaryStatistics();
      lines
          .computeIfAbsent(name.isEmpty() ? metric.label() : name, first -> new ArrayList<>())
          .add(
              new Lines.Point(
                  steps.indexOf(value(run, param)),
                  run.median(metric).orElseThrow(),
                  rounds.getMin(),
                  rounds.getMax()));
    }
    if (lines.values().stream().allMatch(points -> points.size() < 2)) {
      return Optional.empty();
    }
    return Optional.of(
        Figure.of(
            Words.capital(metric.label()) + " by " + param.name(),
            "Medians; whiskers reach the lowest and the highest timed run.",
            Lines.of(param.name(), steps, metric.unit(), Lines.Series.of(lines))));
  }

  private static String value(VariantRun run, ParamSpec param) {
    return run.variant().param(param.name());
  }

  /** Words, such as {@code default}, come before the numbers. */
  private static long magnitude(String value) {
    return !Character.isDigit(value.charAt(0)) ? -1 : Unit.parseBytes(value);
  }
}
