package io.skewbench.analysis.report;

import static java.util.Objects.requireNonNull;

import io.skewbench.analysis.compare.Comparer;
import io.skewbench.analysis.compare.Look;
import io.skewbench.analysis.compare.Policy;
import io.skewbench.analysis.jmh.BenchmarkId;
import io.skewbench.analysis.jmh.JmhMetric;
import io.skewbench.analysis.jmh.JmhResult;
import io.skewbench.analysis.jmh.Results;
import io.skewbench.analysis.report.charts.Figure;
import io.skewbench.analysis.report.charts.Lines;
import io.skewbench.analysis.report.page.Block;
import io.skewbench.analysis.report.page.Page;
import io.skewbench.model.metrics.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Each benchmark's score over several runs. */
public final class History {
  private History() {}

  /** The page of the last of the runs, with their history as its first section. */
  public static Page addedTo(Page latest, List<Results> runs) {
    Map<BenchmarkId, SortedMap<Integer, JmhResult>> benchmarks = new LinkedHashMap<>();
    List<String> steps = new ArrayList<>();
    List<Block.Fact> names = new ArrayList<>();
    for (Results run : runs) {
      for (JmhResult result : run.benchmarks()) {
        benchmarks.computeIfAbsent(result.id(), first -> new TreeMap<>()).put(steps.size(), result);
      }
      steps.add(String.valueOf(steps.size() + 1));
      names.add(
          new Block.Fact(
              "Run " + steps.size(),
              run.name() + (run.partial() == null ? "" : " (partial: " + run.partial() + ")")));
    }
    List<Figure> figures =
        benchmarks.values().stream()
            .filter(results -> results.size() > 1)
            .map(results -> figure(steps, results))
            .toList();
    int alone = benchmarks.size() - figures.size();
    String about =
        "The typical fork of each run; whiskers reach the lowest and the highest."
            + (alone == 0
                ? ""
                : " Left out, being in one run only: " + Words.count(alone, "benchmark") + ".");
    List<Page.Section> sections = new ArrayList<>(latest.sections());
    sections.add(
        0,
        new Page.Section(
            "History", about, List.of(new Block.Facts(names), new Block.Figures(figures))));
    return new Page(latest.subject(), latest.headline(), latest.opening(), sections);
  }

  /** The values are those that {@code compare} gives, in the last run's unit. */
  private static Figure figure(List<String> steps, SortedMap<Integer, JmhResult> results) {
    JmhResult last = requireNonNull(results.get(results.lastKey()));
    String unit = last.primaryMetric().scoreUnit();
    Comparer comparer = new Comparer(Policy.DEFAULT, 1);
    List<Lines.Point> points = new ArrayList<>();
    results.forEach(
        (step, result) -> {
          double value = comparer.judge(last.id(), last, result, Look.ONLY).primary().head();
          JmhMetric metric = result.primaryMetric();
          if (Double.isFinite(value)) {
            points.add(
                ResultsPage.point(step, metric)
                    .filter(forks -> metric.scoreUnit().equals(unit))
                    .map(forks -> new Lines.Point(step, value, forks.low(), forks.high()))
                    .orElse(Lines.Point.of(step, value)));
          }
        });
    Lines chart = Lines.of("run", steps, Unit.COUNT, List.of(new Lines.Series(unit, points)));
    return new Figure(
        last.id().label(),
        "",
        List.of(new Figure.Panel(unit, Words.direction(last.mode().higherIsBetter()), chart)));
  }
}
