package io.skewbench.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The GitHub action's step, run as a runner would run it, and the JUnit example, built by Maven.
 */
class CiExamplesTest {
  private static final Path INPUTS =
      Skewbench.ROOT.resolve("distribution/src/test/resources/golden/inputs");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "compare | 'a base.json' 'a base.json' -e $(touch ran) | 2 | error",
        "compare | 'a base.json' 'a base.json' -e '`touch ran`' | 0 | pass",
        "compare | 'a base.json' head.json | 1 | fail",
        "compare | 'a base.json head.json | 2 | error",
        "sweep | skew-join | 2 | error"
      })
  void theActionEndsAsItsCommandDoesAndRunsNoArgument(
      String command, String arguments, int exitCode, String verdict) throws IOException {
    Files.copy(INPUTS.resolve("base.json"), folder.resolve("a base.json"));
    Files.copy(INPUTS.resolve("head.json"), folder.resolve("head.json"));
    Skewbench.Result result =
        Skewbench.finish(
            Skewbench.in(folder)
                .with("COMMAND", command)
                .with("ARGUMENTS", arguments)
                .with("RUNNER_TEMP", folder.toString())
                .with("GITHUB_ACTION_PATH", Skewbench.ROOT.toString())
                .with("GITHUB_OUTPUT", "output")
                .with("GITHUB_STEP_SUMMARY", "summary")
                .command()
                .command(Skewbench.ROOT.resolve(".github/judge").toString()));

    assertThat(result.exitCode()).as(result.err()).isEqualTo(exitCode);
    List<String> outputs = Files.readAllLines(folder.resolve("output"));
    assertThat(outputs).startsWith("verdict=" + verdict);
    assertThat(folder.resolve("ran")).doesNotExist();
    if (exitCode < 2) {
      assertThat(folder.resolve("summary"))
          .content()
          .startsWith("### " + verdict.toUpperCase(Locale.ROOT));
      assertThat(Path.of(outputs.get(1).replace("folder=", ""), "report.html")).exists();
    }
  }

  @Test
  @Tag("extra")
  void theJunitExampleFailsItsBuildOnARegression() throws IOException {
    Path example = Skewbench.ROOT.resolve("examples/junit-gate");
    for (String file : List.of("pom.xml", "src/test/java/example/NoRegressionTest.java")) {
      Files.createDirectories(folder.resolve(file).getParent());
      Files.copy(example.resolve(file), folder.resolve(file));
    }
    maven("eventlog", "eventlog").succeeded();
    Skewbench.Result worse = maven("base.json", "head.json");
    assertThat(worse.exitCode()).isOne();
    assertThat(worse.out()).contains("Start with Parser.slower");
  }

  private Skewbench.Result maven(String base, String head) {
    return Skewbench.finish(
        new ProcessBuilder(
                "mvn",
                "-B",
                "-q",
                "test",
                "-Dskewbench.lib=" + Skewbench.ROOT.resolve("target/lib"),
                "-Dbase=" + INPUTS.resolve(base),
                "-Dhead=" + INPUTS.resolve(head))
            .directory(folder.toFile()));
  }
}
