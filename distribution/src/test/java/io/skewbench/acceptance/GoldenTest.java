package io.skewbench.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What each command prints, against stored files. With {@code SKEWBENCH_GOLDEN=write} in the
 * environment the files are rewritten, for the change to be read as a diff.
 */
class GoldenTest {
  private static final Path GOLDEN =
      Skewbench.ROOT.resolve("distribution/src/test/resources/golden");
  private static final Pattern FIGURE = Pattern.compile("\\d[\\d.,]*( ?(ms|s|[KMG]?i?B)\\b)?");

  @TempDir Path folder;

  @BeforeEach
  void copyInputs() throws IOException {
    try (Stream<Path> inputs = Files.list(GOLDEN.resolve("inputs"))) {
      for (Path input : inputs.toList()) {
        Files.copy(input, folder.resolve(input.getFileName()));
      }
    }
    Path reference = Files.createDirectory(folder.resolve("reference"));
    for (String file : List.of("run.json", "jmh-result.json")) {
      Files.copy(
          Skewbench.ROOT.resolve("results/reference").resolve(file), reference.resolve(file));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "diagnose",
        "hotkeys",
        "sweep",
        "tune",
        "compare",
        "gate",
        "report",
        "claims",
        "list",
        "generate"
      })
  void help(String command) throws IOException {
    check(command + "-help.txt", printed(command + " --help"));
  }

  @ParameterizedTest
  @CsvSource({
    "list.txt, list",
    "compare.txt, compare base.json head.json",
    "compare.md, compare base.json head.json --format markdown",
    "compare.json, compare base.json head.json --format json",
    "compare.xml, compare base.json head.json --format junit",
    "compare-reference.txt, compare reference reference",
    "diagnose.txt, diagnose eventlog",
    "diagnose.md, diagnose eventlog --format markdown",
    "diagnose.json, diagnose eventlog --format json",
  })
  void withoutAnEngine(String name, String command) throws IOException {
    check(name, printed(command));
  }

  @ParameterizedTest
  @CsvSource({
    "hotkeys.txt, hotkeys orders.csv --key shop --top 3",
    "generate.txt, generate --rows 100 --format csv --out shop",
  })
  void withAnEngine(String name, String command) throws IOException {
    check(name, printed(command));
  }

  @ParameterizedTest
  @CsvSource({
    "sweep.txt, sweep skew-join -p aqe=skew",
    "tune.txt, tune --table orders=orders.csv --sql sum.sql --try spark.sql.shuffle.partitions=2",
    "claims.txt, claims 7",
    "gate.txt, gate salted-agg -e salted --max-forks 1 --threshold 900 --head-conf spark.acme.on=true",
  })
  void withWhatWasMeasuredLeftOut(String name, String command) throws IOException {
    String text = printed(command + " --profile smoke --out run");
    check(
        name,
        FIGURE
            .matcher(text.replaceAll("smoke on .* cores", "smoke on this machine"))
            .replaceAll("#")
            .replaceAll("(?m)^ *(unchanged|inconclusive) .*\n|^PASS: .*\n", "")
            .replaceAll("  +", "  "));
  }

  @ParameterizedTest
  @CsvSource({
    "page-run.txt, report reference --out page.html",
    "page-results.txt, report base.json --out page.html",
    "page-history.txt, report base.json head.json --out page.html",
    "page-diagnosis.txt, diagnose eventlog --report page.html",
  })
  void theWordsOfAPage(String name, String command) throws IOException {
    Skewbench.in(folder).run(command.split(" ")).succeeded();
    check(
        name,
        Files.readString(folder.resolve("page.html"))
            .replaceAll("(?s)<(script|style)>.*?</\\1>|<[^>]*>", "")
            .replaceAll("\\s*\n\\s*", "\n"));
  }

  private String printed(String command) {
    Skewbench.Result result = Skewbench.in(folder).run(command.split(" "));
    assertThat(result.exitCode()).as(result.err()).isLessThan(2);
    return result.out();
  }

  private static void check(String name, String text) throws IOException {
    if ("write".equals(System.getenv("SKEWBENCH_GOLDEN"))) {
      Files.writeString(GOLDEN.resolve(name), text);
    }
    assertThat(text).isEqualTo(Files.readString(GOLDEN.resolve(name)));
  }
}
