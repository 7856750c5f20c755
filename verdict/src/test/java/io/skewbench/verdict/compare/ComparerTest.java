package io.skewbench.verdict.compare;

import static io.skewbench.verdict.compare.Verdict.IMPROVEMENT;
import static io.skewbench.verdict.compare.Verdict.INCONCLUSIVE;
import static io.skewbench.verdict.compare.Verdict.MISSING;
import static io.skewbench.verdict.compare.Verdict.NEW;
import static io.skewbench.verdict.compare.Verdict.REGRESSION;
import static io.skewbench.verdict.compare.Verdict.UNCHANGED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.skewbench.core.Refusal;
import io.skewbench.verdict.jmh.BenchmarkId;
import io.skewbench.verdict.jmh.Extras;
import io.skewbench.verdict.jmh.JmhMetric;
import io.skewbench.verdict.jmh.JmhMode;
import io.skewbench.verdict.jmh.JmhResult;
import io.skewbench.verdict.jmh.Results;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ComparerTest {
  private static final BenchmarkId TIME =
      new BenchmarkId("a.B.c", JmhMode.AVERAGE_TIME, Map.of(), 1);
  private static final BenchmarkId RATE = new BenchmarkId("a.B.c", JmhMode.THROUGHPUT, Map.of(), 1);
  private static final double[] CALM = {100, 101, 99, 100.5, 99.5};

  static JmhMetric forks(String unit, double scale, double... forks) {
    return JmhMetric.of(
        unit,
        DoubleStream.of(forks)
            .mapToObj(fork -> new double[] {fork * scale})
            .toArray(double[][]::new));
  }

  private static JmhResult time(double scale, double... forks) {
    return JmhResult.of(TIME, forks("ms/op", scale, forks), Map.of());
  }

  private static JmhResult counting(String metric, String unit, double value) {
    return JmhResult.of(TIME, forks("ms/op", 1, 100), Map.of(metric, forks(unit, 1, value)));
  }

  private static Comparison compare(JmhResult base, JmhResult head, Policy policy) {
    return Comparer.compare(
        Results.of("base", List.of(base)), Results.of("head", List.of(head)), policy);
  }

  private static BenchmarkVerdict judge(JmhResult base, JmhResult head) {
    return compare(base, head, Policy.DEFAULT).benchmarks().get(0);
  }

  private static Policy gating(String metric) {
    return new Policy(0.03, 0.1, false, List.of(new Policy.GatedMetric(metric, null)), List.of());
  }

  @ParameterizedTest
  @CsvSource({"1,UNCHANGED", "1.029,UNCHANGED", "1.05,REGRESSION", "0.9,IMPROVEMENT"})
  void aChangeCountsOncePastTheThreshold(double scale, Verdict verdict) {
    Change change = judge(time(1, CALM), time(scale, CALM)).primary();
    assertThat(change.verdict()).isEqualTo(verdict);
    assertThat(change.ratio())
        .isCloseTo(scale, within(1e-9))
        .isBetween(change.low(), change.high());
  }

  @ParameterizedTest
  @CsvSource({"ops/s,0.5", "ops/sec,0.5", "ops/min,30", "ops/ms,0.0005"})
  void halfTheThroughputIsTwiceAsBadInAnyUnit(String unit, double scale) {
    Change change =
        judge(
                JmhResult.of(RATE, forks("ops/s", 1, CALM), Map.of()),
                JmhResult.of(RATE, forks(unit, scale, CALM), Map.of()))
            .primary();
    assertThat(change.verdict()).isEqualTo(REGRESSION);
    assertThat(change.ratio()).isCloseTo(2, within(1e-9));
  }

  @Test
  void unitsThatDoNotConvertAreRefused() {
    assertThatThrownBy(
            () -> judge(time(1, CALM), JmhResult.of(TIME, forks("ops/s", 1, CALM), Map.of())))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("do not convert");
  }

  @Test
  void noiseIsInconclusiveFailsOnlyWhenStrictAndIsSettledByTheForksSuggested() {
    double[] noisy = {80, 120, 100, 90, 110};
    Comparison lenient = compare(time(1, noisy), time(1, noisy), Policy.DEFAULT);
    assertThat(lenient.passed()).isTrue();
    assertThat(lenient.couldHaveMissed()).isBetween(0.2, 0.35);
    assertThat(
            compare(
                    time(1, noisy),
                    time(1, noisy),
                    new Policy(0.03, 0.1, true, List.of(), List.of()))
                .passed())
        .isFalse();
    int suggested = lenient.benchmarks().get(0).primary().forksToSettle();
    double[] more =
        IntStream.range(0, suggested * 5 / 4).mapToDouble(fork -> noisy[fork % 5]).toArray();
    assertThat(suggested).isLessThan(50);
    assertThat(judge(time(1, more), time(1, more)).verdict()).isEqualTo(UNCHANGED);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 20, 10_000})
  void oneForkFailsOnlyOnAClearSlowdownHoweverLargeTheSuite(long benchmarks) {
    Comparer comparer = new Comparer(Policy.DEFAULT, benchmarks);
    assertThat(comparer.judge(TIME, time(1, 1), time(2.5, 1), Look.ONLY).verdict())
        .isEqualTo(REGRESSION);
    assertThat(comparer.judge(TIME, time(1, 1, 1.1), time(2.5, 1, 1.1), Look.ONLY).verdict())
        .isEqualTo(REGRESSION);
    assertThat(comparer.judge(TIME, time(1, 10, 10, 5), time(1, 20, 20.1, 40), Look.ONLY).verdict())
        .isEqualTo(REGRESSION);
    assertThat(comparer.judge(TIME, time(1, 1), time(1.4, 1), Look.ONLY).verdict())
        .isEqualTo(INCONCLUSIVE);
  }

  @Property(tries = 300, seed = "1")
  void noNoiseMakesALargeSlowdownUnchanged(
      @ForAll @Size(min = 1, max = 8) List<@DoubleRange(min = 1, max = 1000) Double> forks,
      @ForAll @DoubleRange(min = 1.1, max = 100) double slowdown) {
    double[] values = forks.stream().mapToDouble(value -> value).toArray();
    assertThat(judge(time(1, values), time(slowdown, values)).verdict())
        .isIn(REGRESSION, INCONCLUSIVE);
  }

  @Test
  void aSlowdownInOneIterationOfEachForkIsNotTrimmedAway() {
    double[][] steady =
        Collections.nCopies(5, new double[] {1, 1, 1, 1, 1}).toArray(double[][]::new);
    double[][] bursts =
        Collections.nCopies(5, new double[] {1, 1, 3, 1, 1}).toArray(double[][]::new);
    Change change =
        judge(
                JmhResult.of(TIME, JmhMetric.of("s/op", steady), Map.of()),
                JmhResult.of(TIME, JmhMetric.of("s/op", bursts), Map.of()))
            .primary();
    assertThat(change.verdict()).isEqualTo(REGRESSION);
    assertThat(change.ratio()).isCloseTo(1.4, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({
    "aqe.splits,8,0,REGRESSION",
    "aqe.splits,8,4,REGRESSION",
    "aqe.splits,0,8,IMPROVEMENT",
    "aqe.splits,0,0,UNCHANGED",
    "shuffle.write.bytes,0,9,REGRESSION",
    "task.read.max,1000,1100,REGRESSION",
    "task.read.max,1000,1010,UNCHANGED"
  })
  void countsAreGatedUnaskedEvenOnOneFork(
      String metric, double base, double head, Verdict verdict) {
    Comparison comparison =
        compare(counting(metric, "#", base), counting(metric, "#", head), Policy.DEFAULT);
    assertThat(comparison.benchmarks().get(0).secondary())
        .extracting(Change::verdict)
        .containsExactly(verdict);
    assertThat(comparison.passed()).isEqualTo(verdict != REGRESSION);
  }

  @Test
  void aGatedMetricThatDisappearsFails() {
    assertThat(judge(counting("aqe.splits", "#", 8), time(1, 100)).verdict()).isEqualTo(MISSING);
  }

  @Test
  void otherMetricsAreGatedOnRequestUnderOldNamesToo() {
    JmhResult base = counting("·gc.alloc.rate.norm", "B/op", 24);
    JmhResult head = counting("gc.alloc.rate.norm", "B/op", 32);
    assertThat(compare(base, head, Policy.DEFAULT).passed()).isTrue();
    assertThat(compare(base, head, gating("gc.alloc.rate.norm")).passed()).isFalse();
    assertThatThrownBy(() -> compare(base, head, gating("gc.alloc")))
        .hasMessageContaining("choose from gc.alloc.rate.norm");
  }

  @Test
  void jmhsOwnTraceOfAllocationIsNoAllocation() {
    assertThat(
            compare(
                    counting("alloc", "B/op", 1e-5),
                    counting("alloc", "B/op", 4e-3),
                    gating("alloc"))
                .passed())
        .isTrue();
  }

  @Test
  void aScoreThatIsNoMeasurementNeverPassesAsUnchanged() {
    assertThat(judge(time(1, CALM), time(1, Double.NaN)).verdict()).isEqualTo(MISSING);
    assertThat(compare(time(1, 0), time(1, 0), Policy.DEFAULT).couldHaveMissed()).isInfinite();
  }

  @Test
  void aMissingBenchmarkFailsUnlessExcludedAndANewOneDoesNot() {
    Results one = Results.of("one", List.of(time(1, CALM)));
    Results two =
        Results.of(
            "two", List.of(time(1, CALM), JmhResult.of(RATE, forks("ops/s", 1, CALM), Map.of())));
    assertThat(Comparer.compare(two, one, Policy.DEFAULT).passed()).isFalse();
    assertThat(
            Comparer.compare(
                    two,
                    one,
                    new Policy(0.03, 0.1, false, List.of(), List.of(Pattern.compile("thrpt"))))
                .passed())
        .isTrue();
    Comparison grown = Comparer.compare(one, two, Policy.DEFAULT);
    assertThat(grown.passed()).isTrue();
    assertThat(grown.count(NEW)).isOne();
  }

  @Test
  void aPartialRunAndAPairWithNothingInCommonFail() {
    Results whole = Results.of("whole", List.of(time(1, CALM)));
    Results partial = new Results("cut", whole.benchmarks(), "interrupted", Map.of());
    assertThat(Comparer.compare(whole, partial, Policy.DEFAULT).problems())
        .containsExactly(new Objection.Partial("cut", "interrupted"));
    assertThat(Comparer.compare(Results.of("none", List.of()), whole, Policy.DEFAULT).passed())
        .isFalse();
  }

  @Test
  void findsTheTenSlowdownsOfAPublicProject() {
    Comparison comparison =
        Comparer.compare(
            Results.read(Extras.file("jmh-results/lottery-2.json")),
            Results.read(Extras.file("jmh-results/lottery-3.json")),
            Policy.DEFAULT);
    assertThat(
            comparison.benchmarks().stream().filter(benchmark -> benchmark.primary().ratio() > 10))
        .hasSize(10)
        .allMatch(benchmark -> benchmark.verdict() == REGRESSION);
    assertThat(comparison.count(IMPROVEMENT)).isLessThan(3);
  }

  @ParameterizedTest
  @ValueSource(doubles = {20.2, 40, 4000, Double.POSITIVE_INFINITY})
  void aDoublingFailsHoweverSlowItsSlowestFork(double slowest) {
    assertThat(
            new Comparer(Policy.DEFAULT, 20)
                .judge(TIME, time(1, 10, 10.05, 9.98), time(1, 20, 20.1, slowest), Look.ONLY)
                .verdict())
        .isEqualTo(REGRESSION);
  }

  @Test
  void aForkThatFinishedNothingFails() {
    assertThat(judge(time(1, CALM), time(1, 100, 100, Double.POSITIVE_INFINITY)).verdict())
        .isEqualTo(REGRESSION);
    assertThat(
            judge(
                    JmhResult.of(RATE, forks("ops/s", 1, CALM), Map.of()),
                    JmhResult.of(RATE, forks("ops/s", 1, 100, 100, 0), Map.of()))
                .verdict())
        .isEqualTo(REGRESSION);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, Double.NaN})
  void aForkThatIsNoMeasurementIsLeftOutWithANote(double fork) {
    Comparison comparison = compare(time(1, CALM), time(1, 100, 101, fork, 99), Policy.DEFAULT);
    assertThat(comparison.benchmarks().get(0).primary().headForks()).isEqualTo(3);
    assertThat(comparison.notes()).containsExactly(new Caveat.UnusableForks(TIME, 0, 1));
  }

  private static JmhResult group(double reads, double writes, double misses) {
    return JmhResult.of(
        new BenchmarkId("a.B.queue", JmhMode.THROUGHPUT, Map.of(), 2),
        forks("ops/s", reads + writes, CALM),
        Map.of(
            "read",
            forks("ops/s", reads, CALM),
            "write",
            forks("ops/s", writes, CALM),
            "misses",
            forks("ops/s", misses, CALM)));
  }

  @Test
  void aGroupsMembersAreGatedUnaskedAndItsCountersAreNot() {
    assertThat(judge(group(1000, 1, 5), group(1000, 0.1, 5)).changes())
        .extracting(change -> change.metric() + " " + change.verdict())
        .containsExactly("score UNCHANGED", "read UNCHANGED", "write REGRESSION");
    assertThat(judge(group(1000, 1, 5), group(1000, 1, 0.5)).verdict()).isEqualTo(UNCHANGED);
    Policy without = new Policy(0.03, 0.1, false, List.of(), List.of(Pattern.compile(": write")));
    assertThat(compare(group(1000, 1, 5), group(1000, 0.1, 5), without).passed()).isTrue();
  }

  @Test
  void aGroupsAverageTimeIsTheMeanOverItsMembersThreads() {
    JmhResult group =
        JmhResult.of(
            new BenchmarkId("a.B.queue", JmhMode.AVERAGE_TIME, Map.of(), 4),
            forks("us/op", (3 * 2 + 50) / 4.0, CALM),
            Map.of(
                "read",
                forks("us/op", 2, CALM),
                "write",
                forks("us/op", 50, CALM),
                "hits",
                forks("us/op", 2.1, CALM)));
    assertThat(judge(group, group).secondary())
        .extracting(Change::metric)
        .containsExactly("read", "write");
  }

  @Test
  void aBuildThatCollectsNoGarbageSpendsNoTimeOnIt() {
    JmhResult none = counting("gc.count", "counts", 0);
    JmhResult some =
        JmhResult.of(
            TIME,
            forks("ms/op", 1, 100),
            Map.of("gc.count", forks("counts", 1, 3), "gc.time", forks("ms", 1, 40)));
    assertThat(compare(some, none, gating("gc.time")).benchmarks().get(0).secondary())
        .extracting(Change::verdict)
        .containsExactly(IMPROVEMENT);
    assertThat(compare(none, none, gating("gc.time")).passed()).isTrue();
    assertThat(compare(none, some, gating("gc.time")).passed()).isFalse();
    assertThat(none.plus(some).secondaryByName().get("gc.time").forkMeans()).containsExactly(0, 40);
  }
}
