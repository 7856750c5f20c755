package io.skewbench.views.sweep;

import io.skewbench.core.metrics.MetricSpec;
import io.skewbench.verdict.sweep.Effect;
import io.skewbench.verdict.sweep.SuiteVerdict;
import io.skewbench.views.document.Block;
import io.skewbench.views.document.Percent;
import io.skewbench.views.document.Ratios;
import io.skewbench.views.document.Tone;
import io.skewbench.views.document.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A variant against the baseline, in words. */
public final class Effects {
  private Effects() {}

  /**
   * Such as {@code 77% shorter (73% to 81%)}, {@code the same within 4%} or {@code unclear: 3%
   * shorter to 11% longer}.
   */
  public static String words(Effect effect, MetricSpec metric) {
    Percent percent = Percent.in(metric.unit());
    return switch (effect.outcome()) {
      case BETTER, WORSE -> percent.of(effect.ratio(), effect.low(), effect.high());
      case SAME -> "the same within " + (int) Math.max(1, Math.ceil(100 * effect.margin())) + "%";
      case INCONCLUSIVE ->
          Double.isNaN(effect.low())
              ? "perhaps " + percent.of(effect.ratio())
              : "unclear: " + percent.range(effect.low(), effect.high());
    };
  }

  /** A row for each variant that has an effect on the metric; nothing if none has. */
  static Optional<Block> chart(SuiteVerdict.Scenario scenario, MetricSpec metric) {
    List<Ratios.Row> rows =
        scenario.rows().stream()
            .flatMap(
                row ->
                    row.effect(metric).stream()
                        .map(
                            effect ->
                                new Ratios.Row(
                                    row.label(),
                                    effect.ratio(),
                                    effect.low(),
                                    effect.high(),
                                    "",
                                    words(effect, metric),
                                    tone(effect))))
            .toList();
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Ratios(
                Words.capital(metric.label()) + " against " + scenario.rows().get(0).label(),
                Words.direction(metric.higherIsBetter()),
                rows));
  }

  static Block table(SuiteVerdict.Scenario scenario, List<MetricSpec> metrics) {
    return new Block.Table(
        cells("against " + scenario.rows().get(0).label(), metrics.stream().map(MetricSpec::label)),
        scenario.rows().stream()
            .skip(1)
            .map(
                row ->
                    cells(
                        row.label(),
                        metrics.stream()
                            .map(
                                metric ->
                                    row.effect(metric)
                                        .map(effect -> words(effect, metric))
                                        .orElse("-"))))
            .toList());
  }

  static List<String> cells(String first, Stream<String> rest) {
    return Stream.concat(Stream.of(first), rest).toList();
  }

  private static Tone tone(Effect effect) {
    return switch (effect.outcome()) {
      case BETTER -> Tone.GOOD;
      case WORSE -> Tone.BAD;
      case SAME -> Tone.NEUTRAL;
      case INCONCLUSIVE -> Tone.UNSURE;
    };
  }
}
