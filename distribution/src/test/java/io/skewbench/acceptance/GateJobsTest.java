package io.skewbench.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.Json;
import io.skewbench.core.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GateJobsTest {
  private static final String JOIN =
      "SELECT /*+ %s(c) */ o.id, c.id AS course FROM (SELECT id, md5(string(id)) AS note FROM range(0, 400000, 1, 4)) o JOIN range(500) c ON pmod(hash(note), 500) = c.id";

  @TempDir Path folder;

  @Test
  void anotherAnswerFailsAndItsRowsStayOutOfTheResult() throws IOException {
    Files.writeString(folder.resolve("a.sql"), "SELECT id, id * 1111 AS v FROM range(${n})");
    Files.writeString(
        folder.resolve("b.sql"), "SELECT id, if(id = 5, 987654, id * 1111) AS v FROM range(${n})");

    Skewbench.Result result =
        gate(
            "--base",
            "a.sql",
            "--head",
            "b.sql",
            "--var",
            "n=10",
            "--profile",
            "smoke",
            "--format",
            "markdown");

    assertThat(result.exitCode()).as(result.err()).isOne();
    assertThat(result.out()).contains("other values in v").doesNotContain("987654");
    assertThat(result.err()).contains("987654");
    assertThat(folder.resolve("gate/report.html"))
        .content()
        .contains("other values in v")
        .doesNotContain("987654");
  }

  @Tag("extra")
  @Test
  void aLostBroadcastFailsOnOneForkThoughTheAnswerIsTheSame() throws IOException {
    Files.writeString(folder.resolve("a.sql"), JOIN.formatted("BROADCAST"));
    Files.writeString(folder.resolve("b.sql"), JOIN.formatted("MERGE"));

    Skewbench.Result result =
        gate("--base", "a.sql", "--head", "b.sql", "--max-forks", "1", "--profile", "smoke");

    assertThat(result.exitCode()).as(result.out() + result.err()).isOne();
    assertThat(result.err()).contains("Both give the same 400,000 rows");
    assertThat(result.out()).containsIgnoringCase("broadcast");
  }

  @Tag("extra")
  @Test
  void twoCommandsThatDoTheSamePass() throws IOException {
    String command = Shell.command(Applications.in(folder).command(JOIN.formatted("MERGE")));

    Skewbench.Result result =
        gate(
            "--base-command",
            command,
            "--head-command",
            command,
            "--max-forks",
            "1",
            "--format",
            "json");

    assertThat(Json.MAPPER.readTree(result.succeeded()).get("benchmarks"))
        .as("the job's time, and its statement")
        .hasSizeGreaterThan(1);
    assertThat(result.out() + Files.readString(folder.resolve("gate/report.html")))
        .doesNotContain("opensesame");
  }

  @Test
  void aCommandThatFailsFailsTheGateWithItsLastWords() {
    Skewbench.Result result =
        gate("--base-command", "true", "--head-command", "echo no such input; exit 3");
    assertThat(result.exitCode()).as(result.err()).isOne();
    assertThat(result.out()).contains("exit code 3 (no such input)");
  }

  @Test
  void sidesOfDifferentKindsAreRefused() {
    assertThat(gate("--base", "a.sql", "--head-command", "true").refused())
        .contains("different kinds");
  }

  private Skewbench.Result gate(String... options) {
    return Skewbench.in(folder)
        .run(
            Stream.concat(Stream.of("gate", "--out", "gate"), Stream.of(options))
                .toArray(String[]::new));
  }
}
