package io.skewbench.views.document;

import static java.util.stream.Collectors.joining;

import io.skewbench.core.Shell;
import io.skewbench.core.secrets.LocalPaths;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Commands and settings as text that a shell reads back unchanged. */
public final class Paste {

  private Paste() {}

  public static Block command(List<String> arguments) {
    return new Block.Code(
        "Repeat this run", "skewbench " + Shell.command(LocalPaths.hide(arguments)));
  }

  /**
   * Spark's settings as options of spark-submit, any other engine's as properties; nothing for
   * none.
   */
  public static List<Block> settings(Map<String, String> settings) {
    if (settings.isEmpty()) {
      return List.of();
    }
    Stream<String> lines = new TreeMap<>(settings).entrySet().stream().map(Object::toString);
    return List.of(
        new Block.Code(
            "Settings to paste",
            settings.keySet().stream().allMatch(key -> key.startsWith("spark."))
                ? lines.map(line -> "--conf " + Shell.word(line)).collect(joining(" \\\n"))
                : lines.collect(joining("\n"))));
  }
}
