package io.skewbench.views.comparison;

import static java.util.stream.Collectors.joining;

import io.skewbench.verdict.compare.Comparison;
import io.skewbench.views.document.TextTable;
import java.util.stream.Stream;

/** A comparison for a terminal. The verdict comes last, where a log is read first. */
public final class ComparisonText {
  private ComparisonText() {}

  public static String of(Comparison comparison) {
    TextTable table = new TextTable().row(Line.HEADINGS);
    Line.of(comparison).forEach(line -> table.row(line.cells()));
    return lines(Stream.of("BASE " + comparison.base(), "HEAD " + comparison.head(), ""))
        + table.render("")
        + "\n"
        + lines(comparison.notes().stream().map(note -> "Note: " + note))
        + lines(comparison.problems().stream())
        + comparison.summary()
        + "\n";
  }

  private static String lines(Stream<String> lines) {
    return lines.map(line -> TextTable.printable(line) + "\n").collect(joining());
  }
}
