package io.skewbench.diagnosis.eventlog;

import io.skewbench.core.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files of one application's log, in the order written.
 *
 * @param notes sentences on the parts that are gone
 */
record LogFiles(List<Path> parts, List<String> notes) {
  private static final Pattern ROLLED = Pattern.compile("(?:events|EVENT_LOG)_(\\d{1,18})(?:_.*)?");
  private static final int DEEPEST = 4;

  /** From a file, a rolling directory, or a directory that holds one of those alone. */
  static LogFiles at(Path path, String shown) throws IOException {
    Path current = path;
    for (int depth = 0; Files.isDirectory(current); depth++) {
      List<Path> entries = entries(current);
      List<Path> rolled =
          entries.stream()
              .filter(entry -> ROLLED.matcher(name(entry)).matches())
              .sorted(Comparator.comparingLong(LogFiles::index).thenComparing(LogFiles::isCompact))
              .toList();
      if (!rolled.isEmpty()) {
        return rolling(rolled, shown);
      } else if (entries.isEmpty() || depth == DEEPEST) {
        throw new Refusal(
            shown + " holds no event log; give a log file or an eventlog_v2_ directory");
      } else if (entries.size() > 1) {
        throw new Refusal(
            "%s holds %d entries, not one application's log; name one, such as %s"
                .formatted(shown, entries.size(), entries.get(entries.size() - 1)));
      }
      current = entries.get(0);
    }
    return new LogFiles(List.of(current), List.of());
  }

  /** A compacted file stands for all the files up to its number. */
  private static LogFiles rolling(List<Path> rolled, String shown) {
    int first = Math.max(0, rolled.stream().map(LogFiles::isCompact).toList().lastIndexOf(true));
    List<Path> parts = rolled.subList(first, rolled.size());
    for (int part = 1; part < parts.size(); part++) {
      long expected = index(parts.get(part - 1)) + 1;
      if (index(parts.get(part)) < expected) {
        throw new Refusal(
            "%s holds part %d twice; remove %s or its twin"
                .formatted(shown, expected - 1, name(parts.get(part))));
      } else if (index(parts.get(part)) > expected) {
        throw new Refusal(
            "%s lacks part %d of the log; copy the whole directory again"
                .formatted(shown, expected));
      }
    }
    boolean whole = !isCompact(parts.get(0)) && index(parts.get(0)) <= 1;
    return new LogFiles(
        parts,
        whole
            ? List.of()
            : List.of(
                "The log's early parts were compacted or removed, so their jobs are missing."));
  }

  private static List<Path> entries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> !name(entry).startsWith(".") && !name(entry).startsWith("_"))
          .sorted()
          .toList();
    }
  }

  private static long index(Path part) {
    return Long.parseLong(ROLLED.matcher(name(part)).replaceFirst("$1"));
  }

  private static boolean isCompact(Path part) {
    return name(part).endsWith(".compact");
  }

  private static String name(Path path) {
    return String.valueOf(path.getFileName());
  }
}
