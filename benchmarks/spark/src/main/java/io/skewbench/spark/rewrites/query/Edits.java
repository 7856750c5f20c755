package io.skewbench.spark.rewrites.query;

import io.skewbench.core.rewrites.Hindrance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Changes to the script's text. What they do not touch stays as it is, comments and layout
 * included.
 */
public final class Edits {
  private record Edit(int start, int end, String text) {}

  private final String source;
  private final List<Edit> edits = new ArrayList<>();

  public Edits(Syntax anywhere) {
    source = anywhere.source();
  }

  /** Insertions at one place keep the order of their calls. */
  public Edits before(Syntax node, String text) {
    return replace(node.start(), node.start(), text);
  }

  public Edits after(Syntax node, String text) {
    return replace(node.end(), node.end(), text);
  }

  public Edits replace(Syntax node, String text) {
    Hindered.unless(!node.text().matches("\\$\\{[^}]*}"), Hindrance.INSIDE_VARIABLE);
    return replace(node.start(), node.end(), text);
  }

  public Edits replace(Syntax first, Syntax last, String text) {
    return replace(first.start(), last.end(), text);
  }

  /** Takes the space before the words too, unless a comment is in it. */
  public Edits remove(Syntax previous, Syntax first, Syntax last) {
    boolean blank = source.substring(previous.end(), first.start()).isBlank();
    return replace(blank ? previous.end() : first.start(), last.end(), "");
  }

  /** Adds a term to a condition. */
  public Edits and(Syntax condition, String term) {
    if ((condition.is("LogicalBinary") && condition.has("OR")) || condition.text().contains("${")) {
      before(condition, "(").after(condition, ")");
    }
    return after(condition, " AND " + term);
  }

  /** Says why, above the node if it begins a line, and else beside it. */
  public Edits explain(Syntax node, String why) {
    return before(
        node, node.lineBefore().isBlank() ? "-- " + why + node.newLine() : "/* " + why + " */ ");
  }

  /** Some lines in parentheses, indented one step more than this line break. */
  public static String enclose(String newLine, List<String> lines) {
    return lines.stream()
        .collect(Collectors.joining(newLine + "  ", "(" + newLine + "  ", newLine + ")"));
  }

  /** The changed text of some nodes, which must hold all the changes. */
  public String render(Syntax first, Syntax last) {
    return render(first.start(), last.end());
  }

  /** The whole changed script. */
  public String render() {
    return render(0, source.length());
  }

  /** Where a place in the text is after the changes. */
  public int moved(int offset) {
    return offset
        + edits.stream()
            .filter(edit -> edit.end <= offset)
            .mapToInt(edit -> edit.text.length() - (edit.end - edit.start))
            .sum();
  }

  private String render(int start, int end) {
    StringBuilder text = new StringBuilder();
    int copied = start;
    for (Edit edit :
        edits.stream()
            .sorted(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end))
            .toList()) {
      Hindered.unless(edit.start >= copied, Hindrance.QUERY_FORM);
      text.append(source, copied, edit.start).append(edit.text);
      copied = edit.end;
    }
    return text.append(source, copied, end).toString();
  }

  private Edits replace(int start, int end, String text) {
    edits.add(new Edit(start, end, text));
    return this;
  }
}
