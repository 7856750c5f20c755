package io.skewbench.core;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;

/** Commands to paste into a POSIX shell, in which the user's text stays text. */
public final class Shell {
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");

  private Shell() {}

  public static String command(List<String> words) {
    return words.stream().map(Shell::word).collect(joining(" "));
  }

  public static String word(String text) {
    return PLAIN.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
