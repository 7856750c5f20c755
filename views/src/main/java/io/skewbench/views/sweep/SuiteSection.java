package io.skewbench.views.sweep;

import io.skewbench.core.forks.Spread;
import io.skewbench.core.metrics.MetricSpec;
import io.skewbench.core.metrics.Unit;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.VariantRun;
import io.skewbench.core.stages.Distribution;
import io.skewbench.core.stages.Task;
import io.skewbench.core.stages.Trace;
import io.skewbench.verdict.sweep.Effect;
import io.skewbench.verdict.sweep.SuiteVerdict;
import io.skewbench.views.charts.Bars;
import io.skewbench.views.charts.Figure;
import io.skewbench.views.charts.Named;
import io.skewbench.views.charts.TaskCharts;
import io.skewbench.views.charts.Timeline;
import io.skewbench.views.document.Block;
import io.skewbench.views.document.Document;
import io.skewbench.views.document.Ratios;
import io.skewbench.views.document.Tone;
import io.skewbench.views.document.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A suite's ratios, medians and charts. What was measured decides which charts there are. */
final class SuiteSection {
  private SuiteSection() {}

  static Document.Section of(Run run, SuiteVerdict verdict) {
    List<Block> blocks = new ArrayList<>();
    List<Figure> curves = Curves.of(verdict);
    if (!curves.isEmpty()) {
      blocks.add(new Block.Figures(curves));
    }
    for (SuiteVerdict.Scenario scenario : verdict.scenarios()) {
      if (!scenario.label().isEmpty()) {
        blocks.add(new Block.Heading("With " + scenario.label()));
      }
      verdict.judged().forEach(metric -> ratios(scenario, metric).ifPresent(blocks::add));
      blocks.addAll(beforeAndAfter(run, verdict, scenario));
      List<List<String>> medians = verdict.medians(scenario, run.slots());
      blocks.add(new Block.Table(medians.get(0), medians.subList(1, medians.size())));
      blocks.add(
          new Block.OnTerminal(
              verdict.judged().stream()
                  .flatMap(metric -> ratios(scenario, metric).stream())
                  .map(Ratios::table)
                  .toList()));
      List<String> notes = scenario.remarks(VariantRun::notes);
      if (!notes.isEmpty()) {
        blocks.add(new Block.Items("Notes", notes, true));
      }
    }
    return new Document.Section(verdict.suite().name(), verdict.suite().question(), blocks);
  }

  private static Optional<Ratios> ratios(SuiteVerdict.Scenario scenario, MetricSpec metric) {
    List<Ratios.Row> rows =
        scenario.rows().stream()
            .flatMap(row -> row.effect(metric).map(effect -> ratio(row.label(), effect)).stream())
            .toList();
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Ratios(
                Words.capital(metric.label()) + " against " + scenario.rows().get(0).label(),
                Words.direction(metric.higherIsBetter()),
                rows));
  }

  private static Ratios.Row ratio(String label, Effect effect) {
    Tone tone =
        switch (effect.outcome()) {
          case BETTER -> Tone.GOOD;
          case WORSE -> Tone.BAD;
          case SAME -> Tone.NEUTRAL;
          case INCONCLUSIVE -> Tone.UNSURE;
        };
    return new Ratios.Row(
        label, effect.ratio(), effect.low(), effect.high(), effect.figures(), effect.words(), tone);
  }

  /** The baseline beside any one variant; at first the best, or else the one that differs most. */
  private static List<Block> beforeAndAfter(
      Run run, SuiteVerdict verdict, SuiteVerdict.Scenario scenario) {
    List<SuiteVerdict.Row> rows = scenario.rows();
    SuiteVerdict.Row baseline = rows.get(0);
    if (baseline.run().typical() == null && baseline.run().spread() == null) {
      return List.of();
    } else if (rows.size() == 1) {
      return List.of(figures(run, rows));
    }
    MetricSpec deciding = verdict.suite().deciding();
    String chosen = scenario.best(deciding).orElseGet(() -> furthest(rows, deciding)).label();
    return List.of(
        new Block.Choice(
            "Compare " + baseline.label() + " with",
            rows.stream()
                .skip(1)
                .map(
                    row ->
                        new Block.Option(
                            row.label(),
                            row.label().equals(chosen),
                            figures(run, List.of(baseline, row))))
                .toList()));
  }

  private static SuiteVerdict.Row furthest(List<SuiteVerdict.Row> rows, MetricSpec metric) {
    return Collections.max(
        rows.subList(1, rows.size()),
        Comparator.comparingDouble(
            row -> Math.abs(Math.log(row.effect(metric).map(Effect::ratio).orElse(1.0)))));
  }

  private static Block figures(Run run, List<SuiteVerdict.Row> rows) {
    List<Named<VariantRun.Round>> rounds = named(rows, VariantRun::typical);
    List<Named<Spread>> spreads = named(rows, VariantRun::spread);
    List<Named<Distribution>> times = named(rows, VariantRun::taskMillis);
    List<Figure> figures = new ArrayList<>();
    if (!rounds.isEmpty()) {
      List<Named<Trace>> traces =
          rounds.stream().map(round -> round.map(VariantRun.Round::trace)).toList();
      figures.add(Timeline.longest(traces));
      figures.add(Timeline.figure(traces));
    }
    spreads.stream()
        .collect(
            Collectors.groupingBy(
                spread -> spread.value().title(), LinkedHashMap::new, Collectors.toList()))
        .values()
        .forEach(alike -> figures.add(Bars.figure(alike)));
    if (rounds.stream()
        .anyMatch(round -> round.value().trace().focusStage().total(Task::readBytes) > 0)) {
      figures.add(
          Bars.figure(rounds.stream().map(round -> round.map(SuiteSection::reads)).toList()));
    }
    if (!times.isEmpty()) {
      figures.add(
          TaskCharts.percentiles(
              "Task time by percentile",
              "The stage under study, over all rounds.",
              Unit.MILLIS,
              times));
    }
    if (!rounds.isEmpty()) {
      figures.add(TaskCharts.projection(rounds, run.slots()));
    }
    return new Block.Figures(figures);
  }

  private static Spread reads(VariantRun.Round round) {
    List<Long> bytes =
        round.trace().focusStage().tasks().stream()
            .sorted(Comparator.comparingInt(Task::index))
            .map(Task::readBytes)
            .toList();
    return new Spread("Shuffle read by each task", Unit.BYTES, bytes, null);
  }

  private static <T> List<Named<T>> named(
      List<SuiteVerdict.Row> rows, Function<VariantRun, @Nullable T> part) {
    return rows.stream()
        .flatMap(
            row ->
                Stream.ofNullable(part.apply(row.run()))
                    .map(
                        value ->
                            new Named<>(
                                row.label(), row.label().equals(rows.get(0).label()), value)))
        .toList();
  }
}
