package io.skewbench.views.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.skewbench.core.Json;
import io.skewbench.core.Refusal;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.verdict.jmh.RunResults;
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
    assertThat(SweepText.of(FILES.read()))
        .contains(
            "write time: buffer=1m gains most, 0.56x [0.52, 0.61] of buffer=32k",
            "slowest task: aqe=skew gains most, 0.56x [0.51, 0.61] of aqe=off",
            "wall time: strategy=hot-salted gains most, 0.70x [0.59, 0.83] of strategy=plain");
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
