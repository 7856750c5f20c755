package io.skewbench.diagnosis.eventlog;

import static java.util.stream.Collectors.joining;

import io.skewbench.core.Refusal;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files of one application's log, in the order written.
 *
 * @param whole false if early parts were compacted or removed
 */
record LogFiles(List<Path> parts, boolean whole) {
  private static final Pattern ROLLED = Pattern.compile("(?:events|EVENT_LOG)_(\\d{1,18})(?:_.*)?");

  /** Databricks dates each finished part, and writes to one without a date. */
  private static final Pattern DATED =
      Pattern.compile("eventlog(-\\d{4}-\\d\\d-\\d\\d--\\d\\d-\\d\\d.*|\\.gz)?");

  private static final int DEEPEST = 4;
  private static final int MOST_LISTED = 20;

  /** From a file, a folder of rolled parts, or a folder that holds one of those alone. */
  static LogFiles at(Path path, String shown) throws IOException {
    Path current = path;
    for (int depth = 0; Files.isDirectory(current); depth++) {
      List<Path> entries = entries(current);
      List<Path> rolled =
          entries.stream()
              .filter(entry -> ROLLED.matcher(name(entry)).matches())
              .sorted(Comparator.comparingLong(LogFiles::index).thenComparing(LogFiles::isCompact))
              .toList();
      List<Path> dated =
          entries.stream()
              .filter(entry -> DATED.matcher(name(entry)).matches() && Files.isRegularFile(entry))
              .sorted(Comparator.comparing(entry -> !name(entry).contains("--")))
              .toList();
      if (!rolled.isEmpty()) {
        return rolling(rolled, shown);
      } else if (!dated.isEmpty()) {
        // A part that was unpacked where it lay is there twice.
        return new LogFiles(
            dated.stream()
                .filter(part -> !dated.contains(part.resolveSibling(name(part) + ".gz")))
                .toList(),
            true);
      } else if (entries.isEmpty() || depth == DEEPEST) {
        throw new Refusal(
            shown + " holds no event log; give a log file or an eventlog_v2_ directory");
      } else if (entries.size() > 1) {
        throw several(entries, shown);
      }
      current = entries.get(0);
    }
    return new LogFiles(List.of(current), true);
  }

  private static Refusal several(List<Path> entries, String shown) {
    List<Path> latest = entries.subList(Math.max(0, entries.size() - MOST_LISTED), entries.size());
    boolean zipped = !entries.get(0).getFileSystem().equals(FileSystems.getDefault());
    return new Refusal(
        "%s holds %d applications or attempts; %s one of them: %s%s"
            .formatted(
                shown,
                entries.size(),
                zipped ? "unpack it and name" : "name",
                latest.size() < entries.size() ? "..., " : "",
                latest.stream()
                    .map(entry -> zipped ? name(entry) : entry.toString())
                    .collect(joining(", "))));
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
    return new LogFiles(parts, !isCompact(parts.get(0)) && index(parts.get(0)) <= 1);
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
