package io.skewbench.diagnosis.hotkeys;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampleBoundsTest {
  /** With even keys, the top of a sample is all luck. */
  @ParameterizedTest
  @CsvSource({"1, 5000", "10, 500", "1000, 5"})
  void theBoundsOfAllKeysHoldTogetherNineteenTimesInTwenty(int keys, int rowsEach) {
    SampleBounds bounds = new SampleBounds((long) keys * rowsEach, 0.1);
    SplittableRandom random = new SplittableRandom(1);
    int misses = 0;
    for (int trial = 0; trial < 1000; trial++) {
      var sampled =
          LongStream.range(0, keys)
              .map(key -> random.doubles(rowsEach).filter(draw -> draw < 0.1).count())
              .summaryStatistics();
      misses +=
          bounds.low(sampled.getMax()) > rowsEach || bounds.high(sampled.getMin()) < rowsEach
              ? 1
              : 0;
    }
    assertThat(misses).isLessThan(65);
  }

  @Test
  void aHotKeyOfALargeTableIsBoundedClosely() {
    SampleBounds bounds = new SampleBounds(500_000_000_000L, 0.1);
    assertThat(bounds.low(5_000_000_000L)).isBetween(49_997_000_000L, 49_999_000_000L);
    assertThat(bounds.high(5_000_000_000L)).isBetween(50_001_000_000L, 50_003_000_000L);
  }
}
