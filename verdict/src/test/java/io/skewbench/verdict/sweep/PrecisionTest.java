package io.skewbench.verdict.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrecisionTest {
  private static final Precision FIVE_PERCENT = new Precision(0.05);
  private static final int SWEEPS = 4000;
  private static final int MOST_FORKS = 30;

  @ParameterizedTest
  @CsvSource({"2, 0.02", "2, 0.035", "2, 0.05", "3, 0.02", "3, 0.035", "5, 0.02", "5, 0.035"})
  void lookingAfterEveryForkRarelyNamesAWinnerAmongIdenticalVariants(int variants, double noise) {
    Random random = new Random(1);
    long winners =
        Stream.generate(() -> sweep(random, variants, noise))
            .limit(SWEEPS)
            .filter(effects -> effects.stream().anyMatch(effect -> effect.high() < 1))
            .count();
    assertThat((double) winners / SWEEPS).isBetween(0.005, Blocks.ALPHA);
  }

  @Test
  void twiceTooWideTakesFourTimesTheForks() {
    assertThat(FIVE_PERCENT.lacking(5, 4, 0.102)).isEqualTo(12);
    assertThat(FIVE_PERCENT.lacking(5, 4, 0.049)).isZero();
  }

  @Test
  void aNarrowIntervalFromFewForksIsNotTrusted() {
    assertThat(FIVE_PERCENT.lacking(2, 3, 0.001)).isEqualTo(4);
    assertThat(FIVE_PERCENT.lacking(5, 1, Double.NaN)).isEqualTo(2);
  }

  /** The effects of identical variants, at the first fork that is precise enough. */
  private static List<Effect> sweep(Random random, int variants, double noise) {
    double[][] logs = new double[variants][];
    Arrays.setAll(
        logs,
        variant ->
            DoubleStream.generate(() -> noise * random.nextGaussian()).limit(MOST_FORKS).toArray());
    for (int forks = 3; ; forks++) {
      int seen = forks;
      Blocks blocks =
          new Blocks(Stream.of(logs).map(all -> Arrays.copyOf(all, seen)).toArray(double[][]::new));
      double reach = blocks.effect(1, Blocks.ALPHA, variants - 1, false).reach();
      if (forks == MOST_FORKS || FIVE_PERCENT.lacking(variants, forks, reach) == 0) {
        return IntStream.range(1, variants)
            .mapToObj(variant -> blocks.effect(variant, Blocks.ALPHA, variants - 1, false))
            .toList();
      }
    }
  }
}
