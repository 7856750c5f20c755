package io.skewbench.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.skewbench.core.Json;
import io.skewbench.core.metrics.Metric;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.core.secrets.Secrets;
import io.skewbench.views.sweep.Legibility;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SweepTest {
  private static final String[] ONE_VARIANT = {
    "sweep", "salted-agg", "-p", "strategy=plain", "--profile", "smoke", "--out", "run"
  };

  @TempDir Path folder;
  @TempDir Path scratch;

  @Test
  void anIsolatedSweepStaysOnLoopbackAndKeepsSecretsOutOfItsFiles() throws IOException {
    Files.writeString(folder.resolve("my.conf"), "\uFEFFspark.acme.token  hunter2hunter2\r\n\r\n");
    try (Listeners listeners = new Listeners()) {
      String out =
          skewbench()
              .run(
                  with(
                      "--isolated",
                      "--properties-file",
                      "my.conf",
                      "--conf",
                      "spark.hadoop.fs.s3a.secret.key=opensesame"))
              .succeeded();
      assertThat(out).contains("strategy=plain", "checks of answers and mechanisms passed");
      assertThat(listeners.addresses()).isNotEmpty().isSubsetOf(Listeners.LOOPBACK);
    }
    assertThat(files().engineLog()).content().doesNotContain("Your hostname");
    JsonNode result = Json.read(files().jmhResult(), JsonNode.class).get(0);
    assertThat(result.at("/primaryMetric/rawData/0/0").asDouble()).isPositive();
    assertThat(result.at("/secondaryMetrics/task.read.max/rawData/0/0").asDouble()).isPositive();
    assertThat(files().read().settings()).containsEntry("spark.acme.token", Secrets.REDACTED);
    for (Path file :
        List.of(files().run(), files().jmhResult(), files().report(), files().engineLog())) {
      assertThat(Files.readString(file)).doesNotContain("hunter2", "opensesame");
    }
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void badInputIsRefusedAndNothingIsMadeOrOverwritten() throws IOException {
    assertThat(skewbench().run("sweep", "skewjoin").refused()).contains("skew-join");
    assertThat(skewbench().run("swep").refused()).contains("sweep");
    assertThat(skewbench().run(with("--conf", "spark.shuffle.file.bufer=1m")).refused())
        .contains("spark.shuffle.file.buffer");
    assertThat(skewbench().run(with("--master", "spark://127.0.0.1:7077")).refused())
        .contains("--data-dir");
    assertThat(skewbench().run(with("--precision", "5")).refused()).contains("--profile quick");
    assertThat(skewbench().run("sweep", "--precision", "0").refused()).contains("--precision");
    assertThat(skewbench().run("sweep", "--budget", "soon").refused()).contains("20m");
    assertThat(folder).isEmptyDirectory();
    Path kept =
        Files.writeString(Files.createDirectory(files().folder()).resolve("run.json"), "mine");
    assertThat(skewbench().run(with()).refused()).contains("--out");
    assertThat(kept).hasContent("mine");
  }

  @Test
  void aScenarioThatIsPreciseEnoughLeavesTheSweep() {
    String command =
        "sweep salted-agg shuffle-buffer -p strategy=plain -p buffer=64k -p rows=20000 --rounds 1 --precision 0.001 --forks 4 --out run";
    assertThat(skewbench().run(command.split(" ")).succeeded().replace('\n', ' '))
        .contains("each of 3 to 4 forks", "--forks ran out");
    Run run = files().read();
    assertThat(run.partial()).isFalse();
    assertThat(run.variants())
        .map(variant -> variant.forks(Metric.WALL_TIME).size())
        .containsExactly(3, 4, 4);
  }

  @Test
  void aSpentBudgetEndsTheSweepWithACompleteRun() {
    skewbench().run(with("--budget", "1s")).succeeded();
    assertThat(files().read().forks()).isOne();
    assertThat(files().read().partial()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"interrupt", "crash"})
  void aStoppedSweepKeepsItsFinishedForksAndLeavesNothingElse(String how) throws Exception {
    Process sweep =
        skewbench()
            .command(with("--forks", "50"))
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("output").toFile())
            .start();
    Optional<ProcessHandle> fork = Optional.empty();
    while (sweep.isAlive() && fork.isEmpty()) {
      Thread.sleep(200);
      fork =
          Files.exists(files().run()) && hasShuffleFolder()
              ? sweep.children().findFirst()
              : Optional.empty();
    }
    assertThat(fork).as(Files.readString(folder.resolve("output"))).isPresent();
    if (how.equals("crash")) {
      fork.get().destroyForcibly();
    } else {
      sweep.destroy();
    }
    assertThat(sweep.waitFor()).isNotZero();
    assertThat(fork.get().isAlive()).isFalse();
    assertThat(scratch).isEmptyDirectory();
    Run run = files().read();
    assertThat(run.partial()).isTrue();
    if (how.equals("crash")) {
      Legibility.check(files().report());
    }
    assertThat(run.problem()).contains(how.equals("crash") ? "killed" : "interrupted");
    assertThat(run.variants().get(0).forks(Metric.WALL_TIME)).isNotEmpty();
    assertThat(skewbench().run("compare", "run", "run").exitCode()).isEqualTo(1);
  }

  private boolean hasShuffleFolder() {
    return Stream.of(scratch.toFile().listFiles())
        .flatMap(fork -> Stream.ofNullable(fork.list()))
        .flatMap(Stream::of)
        .anyMatch(name -> name.startsWith("blockmgr"));
  }

  private static String[] with(String... more) {
    return Stream.concat(Stream.of(ONE_VARIANT), Stream.of(more)).toArray(String[]::new);
  }

  private RunFiles files() {
    return new RunFiles(folder.resolve("run"));
  }

  private Skewbench skewbench() {
    return Skewbench.in(folder).with("TMPDIR", scratch.toString());
  }
}
