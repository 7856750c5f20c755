package io.skewbench.views.comparison;

import static java.util.stream.Collectors.joining;

import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.verdict.compare.Verdict;
import io.skewbench.views.document.Block;
import io.skewbench.views.document.Document;
import io.skewbench.views.document.Paste;
import io.skewbench.views.document.Ratios;
import io.skewbench.views.document.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The result of {@code compare} and {@code gate} in words. */
public final class ComparisonDocument {
  private ComparisonDocument() {}

  /**
   * {@code command} holds the arguments that repeat it, without secrets; only a page shows them.
   */
  public static Document of(Comparison comparison, List<String> command) {
    List<Block> opening = new ArrayList<>();
    Sentences.problems(comparison).forEach(problem -> opening.add(new Block.Warning(problem)));
    Sentences.notes(comparison).forEach(note -> opening.add(new Block.Paragraph("Note: " + note)));
    List<Line> lines = Line.of(comparison);
    Map<Boolean, List<List<String>>> quiet =
        lines.stream()
            .collect(
                Collectors.partitioningBy(
                    line -> line.change().verdict() == Verdict.UNCHANGED,
                    Collectors.mapping(Line::cells, Collectors.toList())));
    List<Block> changes = new ArrayList<>();
    changes.add(
        new Block.Facts(
            List.of(
                new Block.Fact("BASE", comparison.base()),
                new Block.Fact("HEAD", comparison.head()))));
    changes.add(
        new Ratios(
            "HEAD against BASE",
            "above 1x is worse, in every mode",
            lines.stream().map(Line::ratio).toList()));
    quiet.forEach(
        (folded, rows) -> {
          Block table = new Block.Table(Line.HEADINGS, rows);
          if (!rows.isEmpty()) {
            changes.add(folded ? new Block.Folded("Unchanged", List.of(table)) : table);
          }
        });
    return new Document(
        Words.fileName(comparison.head()) + " against " + Words.fileName(comparison.base()),
        Sentences.summary(comparison),
        opening,
        List.of(
            new Document.Section("Changes", "", changes),
            new Document.Section(
                "This comparison",
                "",
                List.of(
                    new Block.OnPage(
                        List.of(Paste.command(command), rules(comparison.policy())))))));
  }

  private static Block rules(Policy policy) {
    return new Block.Facts(
        List.of(
            new Block.Fact(
                "Regression",
                "surely worse, and by " + Line.digits(100 * policy.threshold()) + "% or more"),
            new Block.Fact(
                "Unchanged",
                "a slowdown of " + Line.digits(100 * policy.detect()) + "% is ruled out"),
            new Block.Fact(
                "Fails on",
                Stream.of(Verdict.values())
                    .filter(policy::failsOn)
                    .map(Verdict::word)
                    .collect(joining(", ")))));
  }
}
