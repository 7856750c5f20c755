package io.skewbench.analysis.compare;

import static java.util.stream.Collectors.joining;

import io.skewbench.analysis.text.TextTable;
import java.util.List;
import java.util.regex.Pattern;

/** A comparison for a pull request or a job summary. What needs no attention is folded away. */
public final class ComparisonMarkdown {
  /** Two tables of this size fit in a comment on GitHub. */
  private static final int MOST_TABLE_CHARS = 28_000;

  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~$!]");

  /** Escapes do not stop GitHub from turning these into mentions, references and links. */
  private static final Pattern LINKED = Pattern.compile("[@#](?=\\w)|:(?=//)|(?<=www)\\.");

  private ComparisonMarkdown() {}

  public static String of(Comparison comparison) {
    StringBuilder page = new StringBuilder("### " + comparison.summary() + "\n\n");
    page.append("BASE " + text(comparison.base()) + ", HEAD " + text(comparison.head()) + "\n\n");
    comparison.problems().forEach(problem -> page.append("**" + text(problem) + "**\n\n"));
    List<Line> lines = Line.of(comparison);
    List<Line> quiet = lines.stream().filter(line -> line.verdict() == Verdict.UNCHANGED).toList();
    if (quiet.size() < lines.size()) {
      page.append(
          table(lines.stream().filter(line -> line.verdict() != Verdict.UNCHANGED).toList()));
    }
    if (!quiet.isEmpty()) {
      page.append("<details><summary>Unchanged</summary>\n\n" + table(quiet) + "</details>\n\n");
    }
    comparison.notes().forEach(note -> page.append("- " + text(note) + "\n"));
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
    return cells.stream().map(ComparisonMarkdown::text).collect(joining(" | ", "| ", " |\n"));
  }

  private static String text(String raw) {
    String escaped = MARKUP.matcher(TextTable.printable(raw)).replaceAll("\\\\$0");
    return LINKED.matcher(escaped).replaceAll("$0&#8203;");
  }
}
