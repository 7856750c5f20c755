package io.skewbench.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.footprints.StatementPair;
import io.skewbench.diagnosis.matching.JobLogs;
import io.skewbench.runner.compare.Compare;
import io.skewbench.verdict.compare.BenchmarkVerdict;
import io.skewbench.verdict.compare.Caveat;
import io.skewbench.verdict.compare.Change;
import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.verdict.compare.Verdict;
import io.skewbench.verdict.jobs.Cost;
import io.skewbench.views.comparison.ComparisonDocument;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares the event logs of real runs. With {@code -Dskewbench.tables=true} it makes all the runs
 * behind the figures in docs/comparing-logs.md; otherwise a few of each kind.
 */
@Tag("extra")
class CompareLogsTest {
  private static final boolean ALL = Boolean.getBoolean("skewbench.tables");
  private static final int RUNS = ALL ? 5 : 2;

  /** A planted regression, a metric that must fail, and words that the result must hold. */
  record Planted(String run, Cost cost, String words) {}

  @TempDir static Path folder;

  static List<String> jobs() {
    return ALL
        ? List.of("join", "window", "recent", "nightly", "rdd", "skewed", "sum")
        : List.of("join", "window", "recent");
  }

  static List<String> otherInputs() {
    return ALL
        ? List.of(
            "join/more-data",
            "window/more-data",
            "recent/more-data",
            "nightly/more-data",
            "rdd/more-data",
            "join/less-data",
            "window/less-data",
            "nightly/less-data")
        : List.of("window/more-data");
  }

  static List<Planted> planted() {
    List<Planted> all =
        List.of(
            new Planted(
                "join/no-broadcast",
                Cost.SHUFFLE_BYTES,
                "the join on customer shuffles instead of broadcasting"),
            new Planted("recent/no-day-filter", Cost.INPUT_ROWS, "the filter on day is gone"),
            new Planted("window/wider", Cost.SHUFFLE_BYTES, "the column note is now read"),
            new Planted("window/hot-key", Cost.LARGEST_TASK, "the write to ranked"),
            new Planted("join/aqe-off", Cost.TINY_TASKS, "spark.sql.adaptive.enabled differs"),
            new Planted(
                "recent/no-amount-filter", Cost.SHUFFLE_ROWS, "the filter on amount is gone"),
            new Planted("sum/no-filter", Cost.KEPT_ROWS, "the filter on amount is gone"),
            new Planted("window/read-twice", Cost.SHUFFLE_ROWS, "Union was added"),
            new Planted("window/aqe-off", Cost.TINY_TASKS, "AQE is off"),
            new Planted("skewed/aqe-off", Cost.LARGEST_TASK, "AQE is off"),
            new Planted("skewed/no-split", Cost.LARGEST_TASK, "AQE no longer splits"),
            new Planted("nightly/no-broadcast", Cost.SHUFFLE_BYTES, "the write to by_country"),
            new Planted("rdd/grouped", Cost.SHUFFLE_ROWS, "groupByKey was added"));
    return ALL ? all : all.subList(0, 5);
  }

  @BeforeAll
  static void runTheJobs() {
    String spark = Skewbench.ROOT.resolve("target/lib/spark-4.3.0_2.13/jars").toString();
    String classes = folder.resolve("classes").toString();
    String source =
        Skewbench.ROOT.resolve("distribution/src/test/resources/jobs/LoggedJobs.java").toString();
    Path bin = Path.of(System.getProperty("java.home"), "bin");
    Skewbench.finish(
            new ProcessBuilder(
                bin.resolve("javac").toString(),
                "-proc:none",
                "-cp",
                spark + "/*",
                "-d",
                classes,
                source))
        .succeeded();
    List<String> java =
        new ArrayList<>(
            List.of(
                bin.resolve("java").toString(),
                "-Xmx1500m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classes + File.pathSeparator + spark + "/*"));
    Stream.of("java.nio", "sun.nio.ch", "java.lang.invoke")
        .forEach(name -> java.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    java.addAll(List.of("LoggedJobs", folder.toString()));
    jobs().forEach(job -> IntStream.range(0, RUNS).forEach(run -> java.add(job + "/same/" + run)));
    Stream.concat(otherInputs().stream(), planted().stream().map(Planted::run))
        .forEach(run -> java.add(run + "/0"));
    ProcessBuilder process = new ProcessBuilder(java).directory(folder.toFile());
    process.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    Skewbench.finish(process).succeeded();
  }

  @ParameterizedTest
  @MethodSource("jobs")
  void anUnchangedJobPassesWithNothingToSay(String job) {
    List<Path> logs = unchanged(job);
    assertThat(logs).hasSize(RUNS);
    for (int base = 0; base < RUNS; base++) {
      for (Path head : logs.subList(base + 1, RUNS)) {
        Comparison comparison = Compare.of(logs.get(base), head, Policy.DEFAULT);
        assertThat(comparison.benchmarks())
            .as(text(comparison))
            .extracting(BenchmarkVerdict::verdict)
            .containsOnly(Verdict.UNCHANGED);
        assertThat(comparison.statements()).flatMap(StatementPair::changes).isEmpty();
        assertThat(comparison.notes()).containsExactly(new Caveat.TimeNotJudged());
      }
    }
  }

  @ParameterizedTest
  @MethodSource("otherInputs")
  void moreOrLessDataAloneIsNoRegression(String run) {
    Comparison comparison = against(run);
    assertThat(comparison.passed()).as(text(comparison)).isTrue();
    assertThat(comparison.notes()).hasAtLeastOneElementOfType(Caveat.InputChanged.class);
  }

  @ParameterizedTest
  @MethodSource("planted")
  void aPlantedRegressionFailsAndIsNamed(Planted planted) {
    Comparison comparison = against(planted.run());
    assertThat(
            comparison.benchmarks().stream()
                .flatMap(benchmark -> benchmark.changes().stream())
                .filter(change -> change.verdict() == Verdict.REGRESSION))
        .as(text(comparison))
        .extracting(Change::metric)
        .contains(planted.cost().id());
    assertThat(text(comparison)).contains(planted.words());
  }

  @Test
  void aFolderOfRunsIsTimedToo() {
    Skewbench skewbench = Skewbench.in(folder);
    assertThat(skewbench.run("compare", "join/same", "join/same").succeeded())
        .contains("wall time");
    assertThat(skewbench.run("compare", "join/same", "join/no-broadcast").exitCode()).isOne();
    assertThat(
            skewbench
                .run("compare", "join/same", Skewbench.ROOT.resolve("results/reference").toString())
                .refused())
        .contains("two of a kind");
  }

  private static List<Path> unchanged(String job) {
    return JobLogs.at(folder.resolve(job).resolve("same"));
  }

  private static Comparison against(String run) {
    return Compare.of(
        unchanged(run.substring(0, run.indexOf('/'))).get(0), folder.resolve(run), Policy.DEFAULT);
  }

  private static String text(Comparison comparison) {
    return ComparisonDocument.of(comparison, List.of()).text();
  }
}
