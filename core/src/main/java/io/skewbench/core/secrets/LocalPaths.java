package io.skewbench.core.secrets;

import java.util.List;
import java.util.regex.Pattern;

/** Pages get mailed, so on them a path of this machine keeps only its last name. */
public final class LocalPaths {
  private static final String NAME = "[^\\s/'\"<>,:;()\\[\\]]++";
  private static final Pattern IN_TEXT =
      Pattern.compile(
          "(?<![^\\s'\"`=,:(\\[])(?<!hdfs:|dbfs:)(?:file:/{0,2}(?=/)|~)?(?:/"
              + NAME
              + "(?=/"
              + NAME
              + "))++/");
  private static final Pattern WHOLE_WORD =
      Pattern.compile("^([\\w.-]+=)?(?:file:|~)?/[^,]*/(?=[^/,]+/?$)");

  private LocalPaths() {}

  /** Makes {@code .../orders} of {@code /home/me/orders}. URLs of other file systems stay. */
  public static String hide(String text) {
    return IN_TEXT.matcher(text).replaceAll(".../");
  }

  /** The same for a command's words, in which a path may hold spaces. */
  public static List<String> hide(List<String> words) {
    return words.stream()
        .map(word -> hide(WHOLE_WORD.matcher(word).replaceFirst("$1.../")))
        .toList();
  }
}
