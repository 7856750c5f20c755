package io.skewbench.views.results;

import static java.util.Objects.requireNonNull;

import io.skewbench.core.metrics.Unit;
import io.skewbench.verdict.compare.Comparer;
import io.skewbench.verdict.compare.Look;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.verdict.jmh.BenchmarkId;
import io.skewbench.verdict.jmh.JmhMetric;
import io.skewbench.verdict.jmh.JmhResult;
import io.skewbench.verdict.jmh.Results;
import io.skewbench.views.charts.Figure;
import io.skewbench.views.charts.Lines;
import io.skewbench.views.document.Block;
import io.skewbench.views.document.Document;
import io.skewbench.views.document.Words;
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
  public static Document addedTo(Document latest, List<Results> runs) {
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
    List<Document.Section> sections = new ArrayList<>(latest.sections());
    sections.add(
        0,
        new Document.Section(
            "History", about, List.of(new Block.Facts(names), new Block.Figures(figures))));
    return new Document(latest.subject(), latest.headline(), latest.opening(), sections);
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
