package io.skewbench.views.results;

import static java.util.stream.Collectors.joining;

import io.skewbench.core.metrics.Unit;
import io.skewbench.verdict.jmh.JmhMetric;
import io.skewbench.verdict.jmh.JmhResult;
import io.skewbench.verdict.jmh.Results;
import io.skewbench.views.charts.Figure;
import io.skewbench.views.charts.Lines;
import io.skewbench.views.document.Block;
import io.skewbench.views.document.Document;
import io.skewbench.views.document.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The page of any JMH result. One result has no baseline, so it gives scores and no verdict. */
public final class ResultsPage {
  private ResultsPage() {}

  public static Document of(Results results) {
    List<JmhResult> benchmarks = results.benchmarks();
    String subject = Words.fileName(results.name());
    if (benchmarks.isEmpty()) {
      return new Document(subject, "No benchmark was measured.", List.of(), List.of());
    }
    List<Block> blocks = new ArrayList<>();
    List<Figure> figures =
        benchmarks.stream()
            .collect(
                Collectors.groupingBy(
                    result ->
                        List.of(
                            result.benchmark(),
                            result.mode(),
                            result.threads(),
                            result.primaryMetric().scoreUnit()),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values()
            .stream()
            .flatMap(variants -> byParameter(variants).stream())
            .toList();
    blocks.add(new Block.Figures(figures));
    blocks.add(scores(benchmarks));
    return new Document(
        subject,
        Words.count(benchmarks.size(), "benchmark") + " measured, with nothing to compare against.",
        List.of(
            new Block.Paragraph(
                "Give report several results for each benchmark's history, or give compare two for a verdict.")),
        List.of(
            new Document.Section("Scores", "", blocks),
            new Document.Section("Setup", "", List.of(setup(results)))));
  }

  /** What the results say of the JVM, JMH and the machine. */
  private static Block setup(Results results) {
    List<Block.Fact> facts = new ArrayList<>();
    Map<String, Function<JmhResult, @Nullable String>> fields = new LinkedHashMap<>();
    fields.put("JDK", JmhResult::jdkVersion);
    fields.put("JVM", JmhResult::vmName);
    fields.put("JMH", JmhResult::jmhVersion);
    fields.forEach(
        (name, field) -> {
          String values =
              results.benchmarks().stream()
                  .map(field)
                  .filter(Objects::nonNull)
                  .distinct()
                  .collect(joining(", "));
          facts.add(new Block.Fact(name, values.isEmpty() ? "not recorded" : values));
        });
    results.setup().forEach((name, value) -> facts.add(new Block.Fact(name, value)));
    return new Block.Facts(facts);
  }

  /**
   * The mean of the forks' means, with a whisker over their range; nothing if no score is finite.
   */
  static Optional<Lines.Point> point(int step, JmhMetric metric) {
    java.util.DoubleSummaryStatistics forks =
        DoubleStream.of(metric.forkMeans()).filter(Double::isFinite).summaryStatistics();
    return forks.getCount() == 0
        ? Optional.empty()
        : Optional.of(new Lines.Point(step, forks.getAverage(), forks.getMin(), forks.getMax()));
  }

  private static Block scores(List<JmhResult> benchmarks) {
    return new Block.Table(
        List.of("Benchmark", "score", "unit", "lowest fork", "highest fork", "forks"),
        benchmarks.stream()
            .map(
                result -> {
                  JmhMetric metric = result.primaryMetric();
                  double[] forks = metric.forkMeans();
                  return List.of(
                      result.id().label(),
                      Words.number(metric.score()),
                      metric.scoreUnit(),
                      Words.number(DoubleStream.of(forks).min().orElse(Double.NaN)),
                      Words.number(DoubleStream.of(forks).max().orElse(Double.NaN)),
                      String.valueOf(forks.length));
                })
            .toList());
  }

  /** One benchmark's score against the parameter with the most values, if any has several. */
  private static Optional<Figure> byParameter(List<JmhResult> variants) {
    Map<String, Set<String>> values = new TreeMap<>();
    for (JmhResult variant : variants) {
      variant
          .id()
          .shownParams()
          .forEach(
              (name, value) ->
                  values.computeIfAbsent(name, first -> new LinkedHashSet<>()).add(value));
    }
    values.values().removeIf(taken -> taken.size() < 2);
    return values.entrySet().stream()
        .max(Comparator.comparingInt(param -> param.getValue().size()))
        .map(
            param ->
                against(param.getKey(), List.copyOf(param.getValue()), values.keySet(), variants));
  }

  private static Figure against(
      String param, List<String> steps, Set<String> varied, List<JmhResult> variants) {
    Map<String, List<Lines.Point>> lines = new LinkedHashMap<>();
    for (JmhResult variant : variants) {
      Map<String, String> others = new TreeMap<>(variant.id().shownParams());
      others.keySet().retainAll(varied);
      String value = others.remove(param);
      if (value != null) {
        point(steps.indexOf(value), variant.primaryMetric())
            .ifPresent(
                lines.computeIfAbsent(
                        others.isEmpty() ? "score" : Words.pairs(others),
                        first -> new ArrayList<>())
                    ::add);
      }
    }
    JmhResult first = variants.get(0);
    return Figure.of(
        first.id().shortName() + " by " + param + ", in " + first.primaryMetric().scoreUnit(),
        Words.capital(Words.direction(first.mode().higherIsBetter()))
            + ". Whiskers reach the lowest and the highest fork.",
        Lines.of(param, steps, Unit.COUNT, Lines.Series.of(lines)));
  }
}
