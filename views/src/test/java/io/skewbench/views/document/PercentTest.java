package io.skewbench.views.document;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PercentTest {
  @ParameterizedTest
  @CsvSource({
    "0.23, 0.19, 0.27, 77% shorter (73% to 81%)",
    "1.04, 0.97, 1.11, 4% longer (3% shorter to 11% longer)",
    "1.8, 1.5, 2.2, 80% longer (50% to 120%)",
    "100, 90, 110, 100 times as long (90 times to 110 times)",
    "0.001, 0.0005, 0.002, over 99% shorter",
    "0.996, NaN, NaN, 0.4% shorter",
    "1, 1, 1, the same"
  })
  void aRatioReadsAsPeopleSayIt(double ratio, double low, double high, String words) {
    assertThat(Percent.TIME.of(ratio, low, high)).isEqualTo(words);
  }
}
