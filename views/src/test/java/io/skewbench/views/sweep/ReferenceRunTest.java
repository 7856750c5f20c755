package io.skewbench.views.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.skewbench.core.Json;
import io.skewbench.core.Refusal;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.verdict.jmh.RunResults;
import io.skewbench.views.document.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The stored run is format 1's fixture. It is never rewritten to make a change pass. */
class ReferenceRunTest {
  private static final RunFiles FILES =
      new RunFiles(Path.of(System.getProperty("skewbench.root"), "results/reference"));

  @Test
  void itOpensWhole() throws IOException {
    assertThat(Json.MAPPER.readTree(Json.pretty(FILES.read())))
        .isEqualTo(Json.read(FILES.run(), JsonNode.class));
  }

  @Test
  void itStillSaysWhatItSaid() {
    assertThat(words(RunPage.of(FILES.read()).text()))
        .contains(
            "Use strategy=hot-salted: wall time is 30% shorter (17% to 41%) than with strategy=plain.",
            "write time here 44% shorter (39% to 48%)",
            "slowest task here 77% shorter (73% to 81%)",
            "10,000 values, 18% of the rows on 2 of them");
  }

  @Test
  void itOffersNothingThatSuitsOnlyItsTablesOrOnlyASideMetric() {
    Document page = RunPage.of(FILES.read());
    assertThat(page.html() + page.text())
        .doesNotContain("546k", "1365k", "enabled=false", "file.buffer=");
  }

  @Test
  void whatAnEarlierReleaseLetThroughIsRemovedWhenItIsRead(@TempDir Path folder)
      throws IOException {
    RunFiles copy = new RunFiles(folder);
    Files.writeString(
        copy.run(),
        Files.readString(FILES.run())
            .replace(
                "\"command\":[\"sweep\"",
                "\"command\":[\"sweep\",\"--data-dir\",\"/home/ann/my data/shop\",\"--conf\",\"spark.hadoop.fs.azure.account.key.a=hunter22\"")
            .replace(
                "\"settings\":{}",
                "\"problem\":\"no /home/ann/x for hunter22\",\"settings\":{\"spark.hadoop.fs.azure.account.key.a\":\"hunter22\"}")
            .replace("\"partial\":false", "\"partial\":true"));
    assertThat(Json.pretty(copy.read())).doesNotContain("hunter22");
    assertThat(RunPage.of(copy.read()).html())
        .contains(".../shop", ".../x")
        .doesNotContain("hunter22", "/home/ann", "my data");
  }

  private static String words(String text) {
    return text.replaceAll("\\s+", " ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"spill.bytes", "aqe.splits", "task.time.max"})
  void aMetricOfALaterReleaseIsPassedOver(String metric, @TempDir Path folder) throws IOException {
    RunFiles copy = new RunFiles(folder);
    Files.writeString(copy.run(), Files.readString(FILES.run()).replace(metric, "not.yet.known"));
    assertThat(RunPage.of(copy.read()).html())
        .contains("strategy=hot-salted")
        .doesNotContain("not.yet.known");
    assertThat(RunResults.of(copy.read())).hasSize(11);
  }

  @ParameterizedTest
  @CsvSource({
    "'\"formatVersion\":1', '\"formatVersion\":2', upgrade",
    "'\"cpu\":', '\"other\":', lacks 'cpu'",
    "'\"checks\":[', '\"checks\":[null,', lacks 'checks'",
    "'\"suites\":[', '\"suites\":', damaged"
  })
  void aNewerOrDamagedRunIsRefused(
      String stored, String altered, String cause, @TempDir Path folder) throws IOException {
    RunFiles copy = new RunFiles(folder);
    Files.writeString(copy.run(), Files.readString(FILES.run()).replace(stored, altered));
    assertThatThrownBy(copy::read).isInstanceOf(Refusal.class).hasMessageContaining(cause);
  }
}
