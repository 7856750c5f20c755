package io.skewbench.diagnosis.eventlog;

import io.skewbench.core.secrets.Secrets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Picks from a stack trace, or from Spark's account of one, the line that says what went wrong. */
final class RootCause {
  private static final int MOST_CHARS = 400;
  private static final String CAUSED_BY = "Caused by: ";
  private static final Pattern RETELLING =
      Pattern.compile(".*most recent failure: Lost task .*?\\): ");

  private RootCause() {}

  /** Secrets go before the text is cut, as a part of one would not be found. */
  static String of(String account, Secrets secrets) {
    if (account.isBlank()) {
      return "";
    }
    List<String> lines = secrets.scrub(account).lines().filter(line -> !line.isBlank()).toList();
    int cause =
        IntStream.range(0, lines.size())
            .filter(line -> lines.get(line).startsWith(CAUSED_BY))
            .max()
            .orElse(0);
    String line = lines.get(cause).replaceFirst("^" + CAUSED_BY, "");
    if (line.contains("Traceback (most recent call last)")) {
      // Python puts the error after the frames, which are indented.
      line =
          lines.stream()
              .skip(cause + 1L)
              .filter(each -> !Character.isWhitespace(each.charAt(0)))
              .findFirst()
              .orElse(line);
    }
    Matcher retold = RETELLING.matcher(line);
    line = (retold.lookingAt() ? line.substring(retold.end()) : line).strip();
    return line.length() > MOST_CHARS ? line.substring(0, MOST_CHARS) + "..." : line;
  }
}
