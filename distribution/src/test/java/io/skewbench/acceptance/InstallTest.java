package io.skewbench.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.runs.RunFiles;
import io.skewbench.runner.engines.Home;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The archive, unpacked away from the checkout, read-only, with a Maven on the path that only
 * fails.
 */
class InstallTest {
  @TempDir static Path folder;

  private static Path home;
  private static Skewbench installed;

  @BeforeAll
  static void unpack() throws IOException {
    Path place = Files.createDirectory(folder.resolve("with a space"));
    home = place.resolve("skewbench-" + Home.version());
    Skewbench.finish(new ProcessBuilder("tar", "xzf", archive(""), "-C", place.toString()))
        .succeeded();
    Skewbench.finish(new ProcessBuilder("chmod", "-R", "a-w", home.toString())).succeeded();
    Path path = Files.createDirectory(folder.resolve("path"));
    assertThat(
            Files.writeString(path.resolve("mvn"), "#!/bin/sh\nexit 99\n")
                .toFile()
                .setExecutable(true))
        .isTrue();
    installed =
        new Skewbench(
                Files.createSymbolicLink(path.resolve("skewbench"), home.resolve("bin/skewbench")),
                folder,
                Map.of())
            .with("PATH", path + File.pathSeparator + System.getenv("PATH"))
            .with("XDG_CACHE_HOME", folder.resolve("cache [new]").toString());
  }

  @AfterAll
  static void letItBeRemoved() {
    Skewbench.finish(new ProcessBuilder("chmod", "-R", "u+w", home.toString())).succeeded();
  }

  @Test
  void itSweepsComparesAndDiagnosesWithoutWritingToItself() throws IOException {
    List<Path> before = contents();
    Path logs = Files.createDirectory(folder.resolve("logs"));
    assertThat(
            installed
                .run(
                    "--profile",
                    "smoke",
                    "--out",
                    "run",
                    "--conf",
                    "spark.eventLog.enabled=true",
                    "--conf",
                    "spark.eventLog.dir=" + logs)
                .succeeded())
        .contains("shuffle-buffer", "skew-join", "salted-agg");
    assertThat(new RunFiles(folder.resolve("run")).read().variants()).hasSize(11);
    assertThat(installed.run("compare", "run", "run", "--format", "json").succeeded())
        .contains("\"pass\"");
    assertThat(
            installed
                .run("diagnose", logs.toFile().listFiles()[0].toString(), "--format", "json")
                .succeeded())
        .contains("shuffleReadBytes");
    assertThat(contents()).isEqualTo(before);
  }

  @Test
  void aMissingEngineSaysHowToAddIt() {
    assertThat(installed.run("list").succeeded()).contains("flink-agg", "hudi-write");
    for (String suite : List.of("flink-agg", "hudi-write")) {
      String engine = suite.split("-")[0];
      assertThat(installed.run("sweep", suite).refused())
          .contains(Path.of(archive("-" + engine)).getFileName().toString());
      assertThat(
              Skewbench.finish(new ProcessBuilder("tar", "tzf", archive("-" + engine))).succeeded())
          .contains(home.getFileName() + "/lib/" + engine + "/skewbench-" + engine);
    }
  }

  @Test
  void theShellCompletesCommandsAndSuites() {
    String complete =
        "source \"$0\"; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1)); COMP_LINE=\"$*\"; _complete_skewbench; echo \"${COMPREPLY[@]}\"";
    String script = home.resolve("completion/skewbench.bash").toString();
    assertThat(
            Skewbench.finish(
                    new ProcessBuilder("bash", "-c", complete, script, "skewbench", "diag"))
                .out())
        .contains("diagnose");
    assertThat(
            Skewbench.finish(
                    new ProcessBuilder("bash", "-c", complete, script, "skewbench", "sweep", "sk"))
                .out())
        .contains("skew-join");
  }

  private static String archive(String suffix) {
    return Skewbench.ROOT
        .resolve("distribution/target/skewbench-" + Home.version() + suffix + ".tar.gz")
        .toString();
  }

  private static List<Path> contents() throws IOException {
    try (Stream<Path> files = Files.walk(home)) {
      return files.sorted().toList();
    }
  }
}
