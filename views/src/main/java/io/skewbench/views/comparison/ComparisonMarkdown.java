package io.skewbench.views.comparison;

import static java.util.stream.Collectors.joining;

import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Verdict;
import io.skewbench.views.document.Markdown;
import java.util.List;

/** A comparison for a pull request or a job summary. What needs no attention is folded away. */
public final class ComparisonMarkdown {
  /** Two tables of this size fit in a comment on GitHub. */
  private static final int MOST_TABLE_CHARS = 28_000;

  private ComparisonMarkdown() {}

  public static String of(Comparison comparison) {
    StringBuilder page = new StringBuilder("### " + comparison.summary() + "\n\n");
    page.append(
        "BASE "
            + Markdown.text(comparison.base())
            + ", HEAD "
            + Markdown.text(comparison.head())
            + "\n\n");
    comparison.problems().forEach(problem -> page.append("**" + Markdown.text(problem) + "**\n\n"));
    List<Line> lines = Line.of(comparison);
    List<Line> quiet = lines.stream().filter(line -> line.verdict() == Verdict.UNCHANGED).toList();
    if (quiet.size() < lines.size()) {
      page.append(
          table(lines.stream().filter(line -> line.verdict() != Verdict.UNCHANGED).toList()));
    }
    if (!quiet.isEmpty()) {
      page.append("<details><summary>Unchanged</summary>\n\n" + table(quiet) + "</details>\n\n");
    }
    comparison.notes().forEach(note -> page.append("- " + Markdown.text(note) + "\n"));
    return page.toString();
  }

  private static String table(List<Line> lines) {
    StringBuilder table = new StringBuilder(row(Line.HEADINGS) + "|---|---|--:|--:|---|---|---|\n");
    int shown = 0;
    while (shown < lines.size() && table.length() < MOST_TABLE_CHARS) {
      table.append(row(lines.get(shown++).cells()));
    }
    return table
        + "\n"
        + (shown < lines.size()
            ? (lines.size() - shown) + " more rows are left out; the other formats have all.\n\n"
            : "");
  }

  private static String row(List<String> cells) {
    return cells.stream().map(Markdown::text).collect(joining(" | ", "| ", " |\n"));
  }
}
