package io.skewbench.cli.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.skewbench.cli.Invocation;
import io.skewbench.cli.gate.JmhJars;
import io.skewbench.core.metrics.Metric;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.verdict.jmh.JmhFile;
import io.skewbench.verdict.jmh.JmhResult;
import io.skewbench.verdict.sweep.SuiteVerdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlainJmhSweepTest {
  @TempDir static Path jars;
  private static Path jar;
  @TempDir Path out;

  @BeforeAll
  static void build() throws IOException {
    jar = new JmhJars(jars).costing(1);
  }

  @Test
  void listNamesEachBenchmarkAndItsBaseline() {
    assertThat(Invocation.of("list", "--jar", jar).out())
        .contains("Work.sleeps (plain JMH", "compared with a,b");
  }

  @Test
  void aRateBecomesATimeForEachOperationAndTheFirstValueIsTheBaseline() {
    Invocation sweep = sweep("sleeps -p label=z,y -bm thrpt -tu s -wi 0 -i 2 -r 50ms --forks 2");
    assertThat(sweep.exitCode()).as(sweep.err()).isZero();
    assertThat(sweep.out()).contains("against label=z", "Nothing checked the answers");

    RunFiles files = new RunFiles(out);
    JmhResult written =
        JmhFile.read(files.jmhResult()).stream()
            .filter(result -> result.id().params().containsValue("z"))
            .findFirst()
            .orElseThrow();
    assertThat(written.primaryMetric().scoreUnit()).isEqualTo("ops/s");
    List<List<Double>> millis = files.read().variants().get(0).forks(Metric.WALL_TIME);
    assertThat(millis).hasSize(2);
    assertThat(millis.get(1).get(1) * written.primaryMetric().iterations().get(1)[1])
        .isCloseTo(1000, within(1e-6));
  }

  @Test
  void aHeldParameterMakesScenariosAndSecretsStayOut() throws IOException {
    Invocation sweep =
        sweep(
            "sleeps --hold label -p label=jdbc://ann:hunter22@a,jdbc://bob:hunter33@a --profile smoke");
    assertThat(SuiteVerdict.of(new RunFiles(out).read()).get(0).scenarios()).hasSize(2);
    assertThat(sweep.out()).doesNotContain("hunter");
    try (Stream<Path> files = Files.list(out)) {
      assertThat(files)
          .hasSize(4)
          .allSatisfy(file -> assertThat(Files.readString(file)).doesNotContain("hunter"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "nothing, matches nothing",
    "-p size=1, choose from label",
    "--hold size, choose from label",
    "--rounds 2, use -i",
    "--conf a=b, applies to the suites"
  })
  void whatDoesNotApplyIsRefused(String options, String words) {
    assertThat(sweep(options).refusal()).contains(words);
    assertThat(out).isEmptyDirectory();
  }

  @Test
  void jmhsOptionsAreNotForSuites() {
    assertThat(Invocation.of("sweep", "-wi", "1").refusal()).contains("-wi applies to plain JMH");
  }

  private Invocation sweep(String options) {
    return Invocation.of(
        Stream.concat(Stream.of("sweep", "--jar", jar, "--out", out), Stream.of(options.split(" ")))
            .toArray());
  }
}
