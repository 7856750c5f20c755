package io.skewbench.spark.hotkeys;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RowSamplerTest {
  @Property(tries = 30, seed = "1")
  void picksTheSameRowsWhateverTheBatchSize(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 100) int percent,
      @ForAll @IntRange(min = 1, max = 500) int batch) {
    RowSampler byRow = new RowSampler(percent / 100.0, seed, 0);
    RowSampler byBatch = new RowSampler(percent / 100.0, seed, 0);
    int[] picks = new int[batch];
    for (int round = 0; round < 20; round++) {
      assertThat(Arrays.copyOf(picks, byBatch.pick(batch, picks)))
          .isEqualTo(IntStream.range(0, batch).filter(row -> byRow.picksNext()).toArray());
    }
  }

  @Test
  void everyPlaceInAPartHasTheSameChance() {
    int[] times = new int[20];
    for (int part = 0; part < 100_000; part++) {
      RowSampler sampler = new RowSampler(0.1, 1, part);
      for (int row = 0; row < times.length; row++) {
        times[row] += sampler.picksNext() ? 1 : 0;
      }
    }
    assertThat(IntStream.of(times)).allSatisfy(n -> assertThat(n).isBetween(9600, 10_400));
  }
}
