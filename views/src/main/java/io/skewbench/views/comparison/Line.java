package io.skewbench.views.comparison;

import static java.util.stream.Collectors.joining;

import io.skewbench.verdict.compare.BenchmarkVerdict;
import io.skewbench.verdict.compare.Change;
import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Verdict;
import io.skewbench.views.document.Ratios;
import io.skewbench.views.document.Tone;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One metric's verdict in words, the same in every format that people read. */
record Line(String subject, Change change, String remark) {
  static final List<String> HEADINGS =
      List.of("verdict", "benchmark", "base", "head", "ratio (above 1 is worse)", "forks", "");
  private static final MathContext DIGITS = new MathContext(4);

  /** The gravest first. A secondary metric has a line only if it is not unchanged. */
  static List<Line> of(Comparison comparison) {
    Map<String, Long> namesakes =
        comparison.benchmarks().stream()
            .collect(
                Collectors.groupingBy(benchmark -> benchmark.id().label(), Collectors.counting()));
    return comparison.benchmarks().stream()
        .sorted(Comparator.comparing(BenchmarkVerdict::verdict))
        .flatMap(
            benchmark -> {
              String label = benchmark.id().label();
              return of(
                  benchmark,
                  namesakes.getOrDefault(label, 1L) > 1 ? benchmark.id().toString() : label)
                  .stream();
            })
        .toList();
  }

  static List<Line> of(BenchmarkVerdict benchmark, String label) {
    List<Line> lines = new ArrayList<>();
    lines.add(of(benchmark.primary(), label, benchmark.problem()));
    benchmark.secondary().stream()
        .filter(change -> change.verdict() != Verdict.UNCHANGED)
        .forEach(change -> lines.add(of(change, label + ": " + change.metric(), null)));
    return lines;
  }

  private static Line of(Change change, String subject, @Nullable String problem) {
    return new Line(subject, change, problem != null ? problem : remark(change));
  }

  List<String> cells() {
    return List.of(
        change.verdict().word(),
        subject,
        value(change.base()),
        value(change.head()),
        figures(),
        change.baseForks() + "/" + change.headForks(),
        remark);
  }

  Ratios.Row ratio() {
    Tone tone =
        switch (change.verdict()) {
          case REGRESSION, MISSING -> Tone.BAD;
          case IMPROVEMENT -> Tone.GOOD;
          case INCONCLUSIVE -> Tone.UNSURE;
          case UNCHANGED, NEW -> Tone.NEUTRAL;
        };
    return new Ratios.Row(
        subject,
        change.ratio(),
        change.low(),
        change.high(),
        figures(),
        change.verdict().word(),
        tone);
  }

  private String figures() {
    if (Double.isNaN(change.ratio())) {
      return "";
    } else if (change.ratio() == 0 || Double.isInfinite(change.ratio())) {
      return change.base() == 0 ? "from zero" : change.head() == 0 ? "to zero" : "without end";
    }
    return String.format(
        Locale.ROOT, "%.2fx [%.2f, %.2f]", change.ratio(), change.low(), change.high());
  }

  String sentence() {
    return Stream.of(subject + ": " + change.verdict().word(), figures(), remark)
        .filter(part -> !part.isEmpty())
        .collect(joining(", "));
  }

  private static String remark(Change change) {
    if (change.verdict() == Verdict.MISSING) {
      return "no usable result in HEAD; --exclude it if that is intended";
    } else if (change.verdict() != Verdict.INCONCLUSIVE) {
      return "";
    } else if (Double.isNaN(change.ratio())) {
      return "BASE has no usable score; if it is rounded to 0, measure in a smaller unit";
    }
    return "could hide "
        + Sentences.upTo(change.high() - 1)
        + "; about "
        + change.forksToSettle()
        + " forks would settle it";
  }

  private String value(double value) {
    return Double.isFinite(value) ? digits(value) + " " + change.unit() : "-";
  }

  static String digits(double value) {
    return BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros().toPlainString();
  }
}
