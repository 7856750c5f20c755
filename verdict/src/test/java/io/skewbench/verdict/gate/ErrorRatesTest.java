package io.skewbench.verdict.gate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.verdict.compare.BenchmarkVerdict;
import io.skewbench.verdict.compare.Comparer;
import io.skewbench.verdict.compare.Look;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.verdict.compare.Verdict;
import io.skewbench.verdict.jmh.BenchmarkId;
import io.skewbench.verdict.jmh.Extras;
import io.skewbench.verdict.jmh.JmhMetric;
import io.skewbench.verdict.jmh.JmhResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Measures the error rates in docs/gating.md on real noise: ten forks of each of many public
 * benchmarks. The rules' constants were chosen on the even-numbered ones, so the targets are held
 * against the odd-numbered ones. With {@code -Dskewbench.tables} it prints all of that page's rows.
 */
class ErrorRatesTest {
  private static final int SUITE = 20;
  private static final int FORKS = 10;
  private static final BenchmarkId ID = Replay.id(0);

  /** Shares of 1; {@code forks} is a side's mean for a benchmark. */
  private record Rates(double suitesFailed, double regression, double unchanged, double forks) {}

  @Test
  void compareMeetsItsTargetsOnHeldOutBenchmarks() throws IOException {
    List<double[][]> heldOut = Extras.noise(1);
    assertThat(compare(heldOut, 5, 1).suitesFailed()).isLessThanOrEqualTo(0.03);
    assertThat(compare(heldOut, 5, 1.1).regression()).isGreaterThanOrEqualTo(0.70);
  }

  @Test
  void gateMeetsItsTargetsOnHeldOutBenchmarks() throws IOException {
    List<double[][]> heldOut = Extras.noise(1);
    Rates unchanged = gate(heldOut, 1, 5000);
    assertThat(unchanged.suitesFailed()).isLessThanOrEqualTo(0.01);
    assertThat(unchanged.forks()).isLessThanOrEqualTo(6);
    assertThat(gate(heldOut, 1.1, 200).regression()).isGreaterThanOrEqualTo(0.95);
  }

  @Test
  @org.junit.jupiter.api.condition.EnabledIfSystemProperty(
      named = "skewbench.tables",
      matches = "true")
  void largerSlowdownsAreCaughtMoreOftenInEveryRowOfTheTables() throws IOException {
    for (int half : new int[] {1, 0}) {
      List<double[][]> noise = Extras.noise(half);
      String name = half == 1 ? "held out" : "tuning";
      for (int forks : new int[] {1, 2, 3, 5}) {
        row("compare, " + forks + " forks, " + name, slowdown -> compare(noise, forks, slowdown));
      }
      row("gate, " + name, slowdown -> gate(noise, slowdown, slowdown == 1 ? 10_000 : 500));
    }
  }

  private static void row(String name, java.util.function.DoubleFunction<Rates> measure) {
    List<Rates> rates = DoubleStream.of(1, 1.05, 1.1, 1.2, 2.5).mapToObj(measure).toList();
    System.out.printf(
        Locale.ROOT,
        "| %s | %.1f%% | %s | %.0f%% | %.1f%% | %.1f, %.1f |%n",
        name,
        100 * rates.get(0).suitesFailed(),
        rates.stream()
            .skip(1)
            .map(rate -> String.format(Locale.ROOT, "%.1f%%", 100 * rate.regression()))
            .collect(joining(" | ")),
        100 * rates.get(0).unchanged(),
        100 * rates.get(2).unchanged(),
        rates.get(0).forks(),
        rates.get(2).forks());
    assertThat(rates).extracting(Rates::regression).isSorted();
  }

  /** Every way to choose BASE's forks; HEAD takes the ones that follow among the rest. */
  private static Rates compare(List<double[][]> noise, int forks, double slowdown) {
    Comparer comparer = new Comparer(Policy.DEFAULT, SUITE);
    List<BenchmarkVerdict> verdicts = new ArrayList<>();
    for (double[][] benchmark : noise) {
      for (int mask = 0; mask < 1 << FORKS; mask++) {
        if (Integer.bitCount(mask) == forks) {
          int chosen = mask;
          IntStream rest =
              IntStream.range(0, FORKS)
                  .map(fork -> (fork + Integer.numberOfTrailingZeros(chosen)) % FORKS);
          verdicts.add(
              comparer.judge(
                  ID,
                  result(
                      benchmark,
                      IntStream.range(0, FORKS).filter(fork -> (chosen >> fork & 1) == 1),
                      1),
                  result(
                      benchmark,
                      rest.filter(fork -> (chosen >> fork & 1) == 0).limit(forks),
                      slowdown),
                  Look.ONLY));
        }
      }
    }
    return rates(verdicts);
  }

  /** Whole gates, each on random benchmarks, whose forks are drawn with replacement. */
  private static Rates gate(List<double[][]> noise, double slowdown, int suites) {
    Random random = new Random(1);
    List<BenchmarkVerdict> verdicts = new ArrayList<>();
    for (int suite = 0; suite < suites; suite++) {
      List<double[][]> chosen = random.ints(SUITE, 0, noise.size()).mapToObj(noise::get).toList();
      IntFunction<double[]> draw = number -> chosen.get(number)[random.nextInt(FORKS)];
      verdicts.addAll(
          Replay.gate(
                  Replay.of(SUITE, draw::apply),
                  Replay.of(SUITE, number -> scaled(draw.apply(number), slowdown)),
                  suite)
              .benchmarks());
    }
    return rates(verdicts);
  }

  /**
   * A benchmark's verdict depends on the others only through their number, so suites follow from
   * it.
   */
  private static Rates rates(List<BenchmarkVerdict> verdicts) {
    double regression = share(verdicts, Verdict.REGRESSION);
    return new Rates(
        1 - Math.pow(1 - regression, SUITE),
        regression,
        share(verdicts, Verdict.UNCHANGED),
        verdicts.stream()
            .mapToInt(verdict -> verdict.primary().headForks())
            .average()
            .orElseThrow());
  }

  private static double share(List<BenchmarkVerdict> verdicts, Verdict wanted) {
    return verdicts.stream().filter(verdict -> verdict.verdict() == wanted).count()
        / (double) verdicts.size();
  }

  private static JmhResult result(double[][] benchmark, IntStream forks, double slowdown) {
    double[][] rawData =
        forks.mapToObj(fork -> scaled(benchmark[fork], slowdown)).toArray(double[][]::new);
    return JmhResult.of(ID, JmhMetric.of("s/op", rawData), Map.of());
  }

  private static double[] scaled(double[] fork, double slowdown) {
    return DoubleStream.of(fork).map(value -> value * slowdown).toArray();
  }
}
