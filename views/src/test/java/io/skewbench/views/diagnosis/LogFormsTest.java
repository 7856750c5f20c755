package io.skewbench.views.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import com.ning.compress.lzf.LZFOutputStream;
import io.skewbench.core.Json;
import io.skewbench.core.Refusal;
import io.skewbench.core.stages.StageTotals;
import io.skewbench.diagnosis.problems.Diagnoser;
import io.skewbench.diagnosis.problems.Diagnosis;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jpountz.lz4.LZ4BlockOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.SnappyOutputStream;

class LogFormsTest {
  private static final String LOG = OldLog.skewed().text();
  private static final List<String> LINES = LOG.lines().toList();

  @TempDir Path folder;

  @Test
  void anEventsNameMayComeLast() throws IOException {
    String reordered = LOG.replaceAll("(?m)^\\{(\"Event\":\"\\w+\"),(.*)}$", "{$2,$1}");

    assertThat(reordered).doesNotContain("{\"Event\"");
    assertThat(result(write("reordered", reordered))).isEqualTo(result(write("clean", LOG)));
  }

  @Test
  void aResavedLogWithUnknownEventsGivesTheSameResult() throws IOException {
    String resaved =
        "\ufeff" + LOG.replace("\n", "\r\n\r\n{\"Event\":\"x.New\",\"Stage ID\":[{}],\"n\":1}\r\n");

    assertThat(result(write("resaved", resaved))).isEqualTo(result(write("clean", LOG)));
  }

  @Test
  void aLogOfSparkOneHasOnlyRemoteBytesAndNoAttempts() throws IOException {
    String first =
        LOG.substring(LOG.indexOf('\n') + 1)
            .replace("\"Stage Attempt ID\":0,", "")
            .replaceAll(",\"Local Bytes Read\":\\d+|,\"Properties\":\\{.*?}", "");

    Diagnosis diagnosis = Diagnoser.diagnose(write("log", first));

    assertThat(diagnosis.stages().get(0).shuffleReadBytes()).isEqualTo(64 * OldLog.MIB);
    assertThat(diagnosis.findings()).hasSize(1);
  }

  @Test
  void rolledPartsAreReadInNumericOrderAndAGapIsRefused() throws IOException {
    Path rolled = Files.createDirectory(folder.resolve("eventlog_v2_app"));
    for (int line = 0; line < LINES.size(); line++) {
      Files.writeString(rolled.resolve("events_" + (line + 1) + "_app"), LINES.get(line) + "\n");
    }
    Files.createFile(rolled.resolve("appstatus_app"));
    assertThat(result(rolled)).isEqualTo(result(write("clean", LOG)));

    Files.delete(rolled.resolve("events_12_app"));
    assertThatThrownBy(() -> result(rolled)).hasMessageContaining("lacks part 12");
  }

  @Test
  void databricksPartsAreReadOldestFirstAndThePlainOneLast() throws IOException {
    Path rolled = Files.createDirectories(folder.resolve("cluster/123"));
    for (int part = 0; part < 2; part++) {
      try (OutputStream out =
          new GZIPOutputStream(
              Files.newOutputStream(rolled.resolve("eventlog-2027-01-02--1" + part + "-00.gz")))) {
        out.write(
            (String.join("\n", LINES.subList(10 * part, 10 * part + 10)) + "\n").getBytes(UTF_8));
      }
    }
    Files.write(rolled.resolve("eventlog"), LINES.subList(20, LINES.size()));

    assertThat(result(rolled.getParent())).isEqualTo(result(write("clean", LOG)));
  }

  @Test
  void severalApplicationsAreListed() throws IOException {
    write("app_1", LOG);
    write("app_2", LOG);

    assertThatThrownBy(() -> result(folder))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("2 applications", "app_1", "app_2");
  }

  @Test
  void aLogSavedAsUtf16GivesTheSameResult() throws IOException {
    Path saved =
        Files.write(folder.resolve("wide"), ("\ufeff" + LOG).getBytes(StandardCharsets.UTF_16LE));

    assertThat(result(saved)).isEqualTo(result(write("clean", LOG)));
  }

  @Test
  void aLargeLogWithAVeryLongLineIsReadWholeAndItsLinesAreCounted() throws IOException {
    String many =
        OldLog.skewed()
            .stage("long", log -> log.tasks(5000, 10, 10))
            .add("{'Event':'x.Listener','text':'%s'}", "x".repeat(30 << 20))
            .stage("last", log -> log.tasks(7, 10, 10))
            .text();

    assertThat(diagnoseText(many).stages())
        .extracting(StageTotals::tasks)
        .containsExactly(20, 5000, 7);
    assertThatThrownBy(() -> diagnoseText(many.replace("{\"Index\":4000,", "{,")))
        .hasMessageContaining("line 4029 is corrupt");
  }

  @Test
  void aPlanIsReadUpToTheStatedDepth() throws IOException {
    IntFunction<String> deep =
        operators ->
            new OldLog()
                .plan(
                    0, "Project", "", "{\"children\":[".repeat(operators) + "]}".repeat(operators))
                .stage("s", log -> log.tasks(2, 10, 10))
                .text();

    assertThat(diagnoseText(deep.apply(1990)).stages()).hasSize(1);
    assertThatThrownBy(() -> diagnoseText(deep.apply(2010)))
        .hasMessageContaining("line 3 nests over 4,000 levels");
  }

  @Test
  void theHistoryServersZipIsRead() throws IOException {
    Path zip = folder.resolve("eventLogs-app.zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      out.putNextEntry(new ZipEntry("app"));
      out.write(LOG.getBytes(UTF_8));
    }

    assertThat(result(zip)).isEqualTo(result(write("clean", LOG)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"zstd", "lz4", "snappy", "lzf", "gzip"})
  void aCompressedLogThatStopsInsideABlockIsInProgress(String codec) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    String text = OldLog.skewed().stage("long", log -> log.tasks(2000, 10, 10)).text();
    try (OutputStream out =
        switch (codec) {
          case "zstd" -> new ZstdOutputStream(bytes);
          case "lz4" -> new LZ4BlockOutputStream(bytes);
          case "snappy" -> new SnappyOutputStream(bytes);
          case "lzf" -> new LZFOutputStream(bytes);
          default -> new GZIPOutputStream(bytes);
        }) {
      out.write(text.getBytes(UTF_8));
    }
    byte[] cut = Arrays.copyOf(bytes.toByteArray(), bytes.size() * 2 / 3);

    Diagnosis diagnosis = Diagnoser.diagnose(Files.write(folder.resolve("log"), cut));

    assertThat(diagnosis.application().complete()).isFalse();
    assertThat(diagnosis.stages())
        .extracting(stage -> stage.status().label())
        .containsExactly("complete", "running");
  }

  @Property(tries = 150, seed = "6")
  void aLogCutAnywhereCountsItsWholeLines(@ForAll @IntRange(min = 60, max = 7000) int length)
      throws IOException {
    String cut = LOG.substring(0, length);
    long tasks =
        cut.lines().filter(line -> line.contains("TaskEnd") && LINES.contains(line)).count();

    Diagnosis diagnosis = diagnoseText(cut);

    assertThat(diagnosis.application().complete()).isFalse();
    assertThat(diagnosis.stages().stream().mapToLong(StageTotals::tasks).sum()).isEqualTo(tasks);
  }

  @Property(tries = 150, seed = "6")
  void aLineCutInMidFileIsReportedByNumber(
      @ForAll @IntRange(min = 2, max = 25) int number,
      @ForAll @DoubleRange(min = 0, max = 0.99) double kept) {
    List<String> lines = new ArrayList<>(LINES);
    String line = lines.get(number - 1);
    lines.set(number - 1, line.substring(0, Math.max(1, (int) (kept * line.length()))));

    assertThatThrownBy(() -> diagnoseText(String.join("\n", lines)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("line " + number + " is corrupt");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password hunter22",
        "[1]",
        "{\"Event\":\"SparkListenerTaskEnd\"}",
        "{\"Event\":\"SparkListenerStageCompleted\"}",
        "{\"Event\":\"SparkListenerStageCompleted\",\"Stage Info\":null}",
        "{\"Event\":\"SparkListenerJobEnd\",\"Job ID\":\"hunter22\"}"
      })
  void aLineThatIsNoEventIsReportedButNotQuoted(String line) {
    assertThatThrownBy(() -> diagnoseText(LOG.replaceFirst("\n", "\n" + line + "\n")))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("line 2 is corrupt")
        .hasMessageNotContaining("hunter22");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "id,name\n1,a\n",
        "[{}]",
        "{\"Event\":\"click\"}\n",
        "PAR1\0\0\1",
        "\0\0{\0\0",
        "ZV"
      })
  void aFileThatIsNoEventLogIsRefused(String text) {
    assertThatThrownBy(() -> diagnoseText(text))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("not a Spark event log");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static String result(Path log) {
    return Json.pretty(DiagnosisJson.of(Diagnoser.diagnose(log)));
  }

  private static Diagnosis diagnoseText(String text) throws IOException {
    Path file = Files.createTempFile("eventlog", "");
    try {
      return Diagnoser.diagnose(Files.writeString(file, text));
    } finally {
      Files.delete(file);
    }
  }
}
