package io.skewbench.analysis.report;

import static java.util.Objects.requireNonNull;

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
import java.util.stream.DoubleStream;

/** Each benchmark's score over several runs. */
public final class History {
  private History() {}

  /** The page of the last of the runs, with their history as its first section. */
  public static Page addedTo(Page latest, List<Results> runs) {
    Map<List<Object>, SortedMap<Integer, JmhResult>> benchmarks = new LinkedHashMap<>();
    List<String> steps = new ArrayList<>();
    for (Results run : runs) {
      for (JmhResult result : run.benchmarks()) {
        benchmarks
            .computeIfAbsent(
                List.of(result.id(), result.primaryMetric().scoreUnit()), first -> new TreeMap<>())
            .put(steps.size(), result);
      }
      steps.add(String.valueOf(steps.size() + 1));
    }
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        new Block.Figures(
            benchmarks.values().stream().map(results -> figure(steps, results)).toList()));
    List<Page.Section> sections = new ArrayList<>(latest.sections());
    sections.add(
        0,
        new Page.Section(
            "History", Words.count(runs.size(), "run") + ", in the order given.", blocks));
    return new Page(latest.subject(), latest.headline(), latest.opening(), sections);
  }

  private static Figure figure(List<String> steps, SortedMap<Integer, JmhResult> results) {
    JmhResult last = requireNonNull(results.get(results.lastKey()));
    String unit = last.primaryMetric().scoreUnit();
    List<Lines.Point> points = new ArrayList<>();
    results.forEach(
        (step, result) ->
            ResultsPage.point(step, DoubleStream.of(result.primaryMetric().forkMeans()))
                .ifPresent(points::add));
    return Figure.of(
        last.id().label() + ", in " + unit,
        ResultsPage.caption(last.mode()),
        Lines.of("run", steps, Unit.COUNT, List.of(new Lines.Series(unit, points))));
  }
}
