package io.skewbench.verdict.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skewbench.core.Folders;
import io.skewbench.core.Json;
import io.skewbench.core.Refusal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A JMH result file. Its content, not its name, says whether it is JSON or CSV. */
public final class JmhFile {
  private static final int LOOK_AHEAD = 4096;

  private JmhFile() {}

  /** One result for each benchmark, in the file's order; bad input is a {@link Refusal}. */
  public static List<JmhResult> read(Path file) {
    if (!Files.isReadable(file)) {
      throw new Refusal("cannot read " + file + "; name a JMH result file or a run directory");
    }
    try (BOMInputStream bytes =
            BOMInputStream.builder()
                .setPath(file)
                .setByteOrderMarks(
                    ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        BufferedReader text =
            new BufferedReader(
                new InputStreamReader(
                    bytes, bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : UTF_8))) {
      char[] start = new char[LOOK_AHEAD];
      text.mark(LOOK_AHEAD);
      String opening = new String(start, 0, Math.max(0, text.read(start))).strip();
      text.reset();
      if (opening.isEmpty()) {
        throw new Refusal(
            file + " is empty; JMH leaves it so when a run is cut short, so run it again");
      }
      boolean json = opening.startsWith("[") || opening.startsWith("{");
      return distinct(file, json ? JmhJson.read(file, text) : JmhCsv.read(file, text));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes JMH's JSON; the file is replaced whole or not at all. */
  public static void write(Path file, List<JmhResult> results) {
    try {
      Folders.replace(file, (Json.pretty(results) + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Several runs joined into one file count as more forks; a mere copy of an entry does not. */
  private static List<JmhResult> distinct(Path file, List<JmhResult> entries) {
    record Measurement(BenchmarkId id, double score) {}
    Set<Measurement> seen = new HashSet<>();
    Map<BenchmarkId, JmhResult> results = new LinkedHashMap<>();
    for (JmhResult entry : entries) {
      BenchmarkId id = entry.id();
      if (seen.add(new Measurement(id, entry.primaryMetric().score()))) {
        results.merge(id, entry, (first, again) -> joined(file, first, again));
      }
    }
    return List.copyOf(results.values());
  }

  private static JmhResult joined(Path file, JmhResult first, JmhResult again) {
    if (!first.primaryMetric().scoreUnit().equals(again.primaryMetric().scoreUnit())
        || !Objects.equals(first.jvmArgs(), again.jvmArgs())
        || !Objects.equals(first.jdkVersion(), again.jdkVersion())) {
      throw new Refusal(
          file
              + " holds "
              + first.id()
              + " twice, with different units, JDKs or JVM flags; keep one");
    }
    return first.plus(again);
  }
}
