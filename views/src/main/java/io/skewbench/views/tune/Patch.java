package io.skewbench.views.tune;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.List;
import java.util.regex.Pattern;

/** The change from one script to another, as a unified diff; empty if there is none. */
public final class Patch {
  private static final int LINES_AROUND = 2;

  /**
   * Comments and quoted names are matched too, so that a quote or a digit inside them starts no
   * literal.
   */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)(--[^\\n]*+|/\\*.*?\\*/|`[^`]*+`|\\$\\{[^}]*+})|('(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\")|(?<!\\w)\\.?\\d(?:[eE][-+]|[\\w.])*+");

  private Patch() {}

  public static String of(String before, String after) {
    List<String> lines = before.lines().toList();
    return String.join(
        "\n",
        UnifiedDiffUtils.generateUnifiedDiff(
            "yours",
            "rewritten",
            lines,
            DiffUtils.diff(lines, after.lines().toList()),
            LINES_AROUND));
  }

  /** For a page: a hot key's value is the user's data, so every literal is hidden. */
  public static String withoutLiterals(String before, String after) {
    return of(hidden(before), hidden(after));
  }

  private static String hidden(String sql) {
    return TOKEN
        .matcher(sql)
        .replaceAll(token -> token.group(1) != null ? "$0" : token.group(2) != null ? "'?'" : "?");
  }
}
