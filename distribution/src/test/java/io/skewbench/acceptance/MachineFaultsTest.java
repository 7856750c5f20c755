package io.skewbench.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What happens when the machine, and not the input, is at fault. */
class MachineFaultsTest {
  private static final String[] HOT_KEYS = {"hotkeys", "t.csv", "--key", "k"};

  @TempDir Path folder;
  @TempDir Path scratch;

  @BeforeEach
  void writeTable() throws IOException {
    Files.writeString(folder.resolve("t.csv"), "k,v\n1,2\n");
  }

  @Test
  void damagedClassArchivesAreNotUsed() throws IOException {
    Skewbench skewbench = Skewbench.in(folder).with("XDG_CACHE_HOME", scratch.toString());
    // The first fork lists its classes, and one archives them once enough forks have waited.
    skewbench.run(HOT_KEYS).succeeded();
    try (Stream<Path> files = Files.walk(scratch)) {
      Path wanted = files.filter(file -> file.endsWith("wanted")).findFirst().orElseThrow();
      Files.writeString(wanted.resolveSibling("waited"), ".".repeat(100));
    }
    String answer = skewbench.run(HOT_KEYS).succeeded();
    List<Path> archives;
    try (Stream<Path> files = Files.walk(scratch)) {
      archives = files.filter(file -> file.toString().endsWith(".jsa")).toList();
    }
    assertThat(archives).as("the command line's and Spark's").hasSize(2);
    byte[] noise = new byte[1 << 20];
    new Random(1).nextBytes(noise);
    for (Path archive : archives) {
      assertThat(archive.toFile().setWritable(true)).isTrue();
      try (RandomAccessFile file = new RandomAccessFile(archive.toFile(), "rw")) {
        file.seek(noise.length);
        file.write(noise);
      }
    }

    assertThat(skewbench.run(HOT_KEYS).succeeded()).isEqualTo(answer);

    // Spark's is gone until it is due again.
    for (Path archive : archives.stream().filter(Files::exists).toList()) {
      try (InputStream in = Files.newInputStream(archive)) {
        in.skipNBytes(noise.length);
        assertThat(in.readNBytes(noise.length)).hasSameSizeAs(noise).isNotEqualTo(noise);
      }
    }
    assertThat(archives).anyMatch(Files::exists);
  }

  @Test
  void aForkWhoseRunnerIsKilledCleansUpAndLeaves() throws Exception {
    Process runner =
        Skewbench.in(folder)
            .with("TMPDIR", scratch.toString())
            .command(
                "sweep", "salted-agg", "--profile", "smoke", "--rounds", "1000", "--out", "run")
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    while (runner.isAlive()
        && Stream.of(scratch.toFile().listFiles())
            .noneMatch(fork -> new File(fork, "records.jsonl").exists())) {
      Thread.sleep(100);
    }
    ProcessHandle fork = runner.children().findFirst().orElseThrow();

    runner.destroyForcibly();

    fork.onExit().get(2, TimeUnit.MINUTES);
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void eachFaultIsNamedWithItsRemedy() {
    Skewbench skewbench = Skewbench.in(folder);
    assertThat(
            skewbench
                .with("TMPDIR", folder.resolve("t.csv/tmp").toString())
                .run(HOT_KEYS)
                .refused())
        .contains("temporary folder", "set TMPDIR");
    assertThat(skewbench.run("hotkeys", "t.csv", "--key", "k", "--heap", "900t").refused())
        .contains("too little memory", "--heap");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aResultThatCannotBeWrittenIsNoPass() {
    String reference = Skewbench.ROOT.resolve("results/reference").toString();
    ProcessBuilder compare =
        Skewbench.in(folder)
            .command("compare", reference, reference)
            .redirectOutput(new File("/dev/full"));
    assertThat(Skewbench.finish(compare).refused()).contains("standard output");
  }

  @Test
  void runningOutOfMemoryIsNoRegression() throws IOException {
    String forks = String.join(",", Collections.nCopies(1_000_000, "[1.5]"));
    Files.writeString(
        folder.resolve("huge.json"),
        "[{\"benchmark\":\"a.B.c\",\"mode\":\"avgt\",\"primaryMetric\":{\"score\":1.5,\"scoreUnit\":\"s/op\",\"rawData\":["
            + forks
            + "]}}]");
    Skewbench.Result result =
        Skewbench.in(folder)
            .with("SKEWBENCH_OPTS", "-Xmx24m")
            .run("compare", "huge.json", "huge.json");
    assertThat(result.refused()).contains("out of memory", "SKEWBENCH_OPTS");
    assertThat(result.err()).hasLineCount(1);
  }
}
