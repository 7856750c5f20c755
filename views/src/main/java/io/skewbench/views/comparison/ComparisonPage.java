package io.skewbench.views.comparison;

import static java.util.stream.Collectors.joining;

import io.skewbench.verdict.compare.BenchmarkVerdict;
import io.skewbench.verdict.compare.Change;
import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.verdict.compare.Verdict;
import io.skewbench.views.document.Block;
import io.skewbench.views.document.Document;
import io.skewbench.views.document.Paste;
import io.skewbench.views.document.Ratios;
import io.skewbench.views.document.Tone;
import io.skewbench.views.document.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The page of {@code compare} and {@code gate}. */
public final class ComparisonPage {
  private ComparisonPage() {}

  /**
   * Makes the page.
   *
   * @param command the arguments that repeat it, from the command's name on, with secrets removed
   */
  public static Document of(Comparison comparison, List<String> command) {
    List<BenchmarkVerdict> gravestFirst =
        comparison.benchmarks().stream()
            .sorted(Comparator.comparing(BenchmarkVerdict::verdict))
            .toList();
    List<Ratios.Row> ratios = new ArrayList<>();
    List<List<String>> scores = new ArrayList<>();
    List<Block> opening = new ArrayList<>();
    comparison.problems().forEach(problem -> opening.add(new Block.Warning(problem)));
    for (BenchmarkVerdict benchmark : gravestFirst) {
      String label = benchmark.id().label();
      if (benchmark.problem() != null) {
        opening.add(new Block.Warning(label + ": " + benchmark.problem()));
      }
      for (Change change : benchmark.changes()) {
        String name =
            change.metric().equals(Change.PRIMARY) ? label : label + ": " + change.metric();
        ratios.add(ratio(name, change));
        scores.add(
            List.of(
                name,
                Words.number(change.base()),
                Words.number(change.head()),
                change.unit(),
                change.baseForks() + ", " + change.headForks()));
      }
    }
    if (!comparison.notes().isEmpty()) {
      opening.add(new Block.Items("Notes", comparison.notes(), true));
    }
    List<Document.Section> sections = new ArrayList<>();
    if (!ratios.isEmpty()) {
      sections.add(
          new Document.Section(
              "Changes",
              "",
              List.of(
                  new Ratios("Head against base", "above 1x is worse, in every mode", ratios))));
      sections.add(
          new Document.Section(
              "Scores",
              "",
              List.of(
                  new Block.Table(
                      List.of("Typical fork", "base", "head", "unit", "forks"), scores))));
    }
    sections.add(
        new Document.Section(
            "This comparison", "", List.of(Paste.command(command), rules(comparison))));
    return new Document(
        Words.fileName(comparison.head()) + " against " + Words.fileName(comparison.base()),
        comparison.summary(),
        opening,
        sections);
  }

  private static Ratios.Row ratio(String name, Change change) {
    Tone tone =
        switch (change.verdict()) {
          case REGRESSION, MISSING -> Tone.BAD;
          case IMPROVEMENT -> Tone.GOOD;
          case INCONCLUSIVE -> Tone.UNSURE;
          case UNCHANGED, NEW -> Tone.NEUTRAL;
        };
    String remedy =
        change.forksToSettle() > 0
            ? "; about " + change.forksToSettle() + " forks would settle it"
            : "";
    return new Ratios.Row(
        name,
        change.ratio(),
        change.low(),
        change.high(),
        change.figures(),
        change.verdict().word() + remedy,
        tone);
  }

  private static Block rules(Comparison comparison) {
    Policy policy = comparison.policy();
    return new Block.Facts(
        List.of(
            new Block.Fact("Base", comparison.base()),
            new Block.Fact("Head", comparison.head()),
            new Block.Fact(
                "Regression", "surely worse, and by " + percent(policy.threshold()) + " or more"),
            new Block.Fact(
                "Unchanged", "a slowdown of " + percent(policy.detect()) + " is ruled out"),
            new Block.Fact(
                "Fails on",
                Stream.of(Verdict.values())
                    .filter(policy::failsOn)
                    .map(Verdict::word)
                    .collect(joining(", ")))));
  }

  private static String percent(double fraction) {
    return BigDecimal.valueOf(fraction)
            .movePointRight(2)
            .round(new MathContext(4))
            .stripTrailingZeros()
            .toPlainString()
        + "%";
  }
}
