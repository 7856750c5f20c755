package io.skewbench.views.document;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Columns aligned for a terminal. Control characters in a cell are shown, never obeyed. */
public final class TextTable {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private final List<List<String>> rows = new ArrayList<>();

  /** The text with each control character spelt as an escape. */
  public static String printable(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(control -> String.format("\\\\x%02x", (int) control.group().charAt(0)));
  }

  public TextTable row(String... cells) {
    return row(List.of(cells));
  }

  public TextTable row(List<String> cells) {
    rows.add(cells.stream().map(TextTable::printable).toList());
    return this;
  }

  /** One line a row, each starting with the indent and ending in a line break. */
  public String render(String indent) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder(indent);
      for (int column = 0; column < row.size(); column++) {
        line.append(row.get(column))
            .append(" ".repeat(widths[column] - row.get(column).length() + 2));
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }
}
