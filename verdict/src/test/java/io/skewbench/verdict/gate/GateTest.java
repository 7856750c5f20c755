package io.skewbench.verdict.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.skewbench.verdict.compare.BenchmarkVerdict;
import io.skewbench.verdict.compare.Comparer;
import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Look;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.verdict.compare.Verdict;
import io.skewbench.verdict.jmh.Results;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
  private static final double[] ONE = {1};

  @Test
  void theLooksOfABenchmarkSpendItsAllowanceExactlyOnce() {
    for (int last = 1; last <= 100; last++) {
      double earlier =
          IntStream.range(1, last)
              .mapToObj(Looks::interim)
              .flatMap(Optional::stream)
              .mapToDouble(Look::share)
              .sum();
      assertThat(Looks.last(last).share()).isPositive().isCloseTo(1 - earlier, within(1e-12));
    }
  }

  @Test
  void clearBenchmarksStopEarlyAndTheDoubtfulOneGetsTheForks() {
    AtomicInteger turn = new AtomicInteger();
    Comparison comparison =
        Replay.gate(
            Replay.of(3, number -> ONE),
            Replay.of(
                3,
                number ->
                    new double[] {
                      number == 2 ? Math.pow(2, turn.getAndIncrement() % 3 - 1) : 1 + number
                    }),
            1);
    assertThat(comparison.benchmarks())
        .extracting(BenchmarkVerdict::verdict)
        .containsExactly(Verdict.UNCHANGED, Verdict.REGRESSION, Verdict.INCONCLUSIVE);
    assertThat(comparison.benchmarks())
        .extracting(benchmark -> benchmark.primary().headForks())
        .containsExactly(3, 3, Gate.DEFAULT_MOST_FORKS);
  }

  @ParameterizedTest
  @CsvSource({"1,UNCHANGED", "1.15,REGRESSION"})
  void aMachineThatSlowsDownThroughoutNeitherFakesNorHidesASlowdown(
      double slowdown, Verdict verdict) {
    AtomicInteger clock = new AtomicInteger();
    Comparison comparison =
        Replay.gate(
            Replay.of(20, number -> new double[] {Math.pow(1.01, clock.incrementAndGet())}),
            Replay.of(
                20, number -> new double[] {slowdown * Math.pow(1.01, clock.incrementAndGet())}),
            1);
    assertThat(comparison.count(verdict)).isEqualTo(20);
  }

  @Test
  void forksRunInPairsAndEitherSideMayGoFirst() {
    StringBuilder order = new StringBuilder();
    Function<String, Side> side =
        letter ->
            Replay.of(
                10,
                number -> {
                  order.append(letter).append(number);
                  return ONE;
                });
    Replay.gate(side.apply("b"), side.apply("h"), 1);
    assertThat(order.toString())
        .matches("(b(\\d)h\\2|h(\\d)b\\3){30}")
        .containsPattern("^(....)*b")
        .containsPattern("^(....)*h");
  }

  @Test
  void aThrowOnEitherSideFailsAndTheRestGoOn() {
    Comparison comparison =
        Replay.gate(
            Replay.of(3, number -> number == 0 ? null : ONE),
            Replay.of(4, number -> number % 2 == 1 ? null : ONE),
            1);
    assertThat(comparison.benchmarks())
        .extracting(BenchmarkVerdict::problem)
        .containsExactly("BASE threw", "HEAD threw", null, "HEAD threw");
    assertThat(comparison.count(Verdict.MISSING)).isEqualTo(3);
    assertThat(comparison.count(Verdict.UNCHANGED)).isOne();
  }

  @Test
  void aBenchmarkThatNeverGotItsTurnFails() {
    Comparison comparison =
        new Gate(Replay.of(1, number -> ONE), Replay.of(1, number -> ONE), Policy.DEFAULT, 1)
            .conclude();
    assertThat(comparison.passed()).isFalse();
    assertThat(comparison.benchmarks().get(0).problem()).contains("stopped before it ran");
  }

  @Test
  void theFilesOfAGateFailAComparisonUntilItIsConcluded(@TempDir Path folder) {
    Gate gate =
        new Gate(Replay.of(2, number -> ONE), Replay.of(2, number -> ONE), Policy.DEFAULT, 1);
    Path file = folder.resolve("head.json");
    gate.lap(Replay.NO_CLOCK);
    gate.head().write(file);
    assertThat(Results.read(file).partial()).contains("interrupted");
    assertThat(Comparer.compare(Results.read(file), Results.read(file), Policy.DEFAULT).passed())
        .isFalse();
    gate.conclude();
    gate.head().write(file);
    assertThat(Comparer.compare(Results.read(file), Results.read(file), Policy.DEFAULT).passed())
        .isTrue();
  }
}
