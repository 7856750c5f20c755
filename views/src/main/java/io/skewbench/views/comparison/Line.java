package io.skewbench.views.comparison;

import static java.util.stream.Collectors.joining;

import io.skewbench.verdict.compare.BenchmarkVerdict;
import io.skewbench.verdict.compare.Change;
import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Verdict;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One metric's verdict in words, the same in every format that people read. */
record Line(
    Verdict verdict,
    String subject,
    String base,
    String head,
    String ratio,
    String forks,
    String remark) {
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
    return new Line(
        change.verdict(),
        subject,
        value(change.base(), change.unit()),
        value(change.head(), change.unit()),
        change.figures(),
        change.baseForks() + "/" + change.headForks(),
        problem != null ? problem : remark(change));
  }

  List<String> cells() {
    return List.of(verdict.word(), subject, base, head, ratio, forks, remark);
  }

  String sentence() {
    return Stream.of(subject + ": " + verdict.word(), ratio, remark)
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
        + Comparison.upTo(change.high() - 1)
        + "; about "
        + change.forksToSettle()
        + " forks would settle it";
  }

  private static String value(double value, String unit) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros().toPlainString() + " " + unit
        : "-";
  }
}
