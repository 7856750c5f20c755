package io.skewbench.acceptance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.skewbench.core.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HotKeysTest {
  @TempDir Path folder;

  @Test
  void findsTheHotKeyOfACsvFileAsItWasWritten() throws IOException {
    Files.writeString(
        folder.resolve("orders.csv"),
        "shop;id\n"
            + "007;0\n".repeat(500)
            + IntStream.range(0, 500).mapToObj(id -> id + ";1\n").collect(joining()));

    JsonNode result =
        Json.MAPPER.readTree(
            Skewbench.in(folder)
                .run("hotkeys", "orders.csv", "--key", "shop", "--format", "json")
                .succeeded());

    assertThat(result.get("rows").asLong()).isEqualTo(1000);
    assertThat(result.at("/keys/0"))
        .hasToString(
            "{\"key\":[\"007\"],\"count\":500,\"low\":500,\"high\":500,\"share\":0.5,\"hot\":true}");
    assertThat(result.get("hotKeys").asInt()).isEqualTo(1);
    assertThat(result.at("/advice/salts").asInt()).isEqualTo(100);
  }

  @Test
  void aPercentageForTheSampleIsRefused() {
    assertThat(Skewbench.in(folder).run("hotkeys", "t", "--key", "k", "--sample", "10").refused())
        .contains("such as 0.1");
  }
}
