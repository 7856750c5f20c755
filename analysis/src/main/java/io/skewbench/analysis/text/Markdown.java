package io.skewbench.analysis.text;

import java.util.regex.Pattern;

/** Markdown in which the user's text stays text. */
public final class Markdown {
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~$!]");

  /** Escapes do not stop GitHub from turning these into mentions, references and links. */
  private static final Pattern LINKED = Pattern.compile("[@#](?=\\w)|:(?=//)|(?<=www)\\.");

  private Markdown() {}

  public static String text(String raw) {
    String escaped = MARKUP.matcher(TextTable.printable(raw)).replaceAll("\\\\$0");
    return LINKED.matcher(escaped).replaceAll("$0&#8203;");
  }
}
