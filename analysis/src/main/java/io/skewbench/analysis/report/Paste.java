package io.skewbench.analysis.report;

import static java.util.stream.Collectors.joining;

import io.skewbench.analysis.report.page.Block;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Commands and settings as text that a shell reads back unchanged. */
final class Paste {
  private static final String OUT = "--out";
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");

  private Paste() {}

  /** Leaves out {@code --out}: that place is taken now, and the command would refuse it. */
  static Block command(List<String> arguments) {
    StringBuilder command = new StringBuilder("skewbench");
    String previous = "";
    for (String word : arguments) {
      if (!word.equals(OUT) && !word.startsWith(OUT + "=") && !previous.equals(OUT)) {
        command.append(' ').append(quoted(word));
      }
      previous = word;
    }
    return new Block.Code("Repeat this run", command.toString());
  }

  /**
   * Spark's settings as options of spark-submit, any other engine's as properties; nothing for
   * none.
   */
  static List<Block> settings(Map<String, String> settings) {
    if (settings.isEmpty()) {
      return List.of();
    }
    Stream<String> lines = new TreeMap<>(settings).entrySet().stream().map(Object::toString);
    return List.of(
        new Block.Code(
            "Settings to paste",
            settings.keySet().stream().allMatch(key -> key.startsWith("spark."))
                ? lines.map(line -> "--conf " + quoted(line)).collect(joining(" \\\n"))
                : lines.collect(joining("\n"))));
  }

  private static String quoted(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
