package io.skewbench.harness.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WarmUpTest {
  @ParameterizedTest
  @CsvSource({
    "0.4, 1.1, 1.8, false",
    "0.1, 1.1, 1.8, true",
    "0.4, 1.75, 1.85, true",
    "0.4, NaN, NaN, false",
    "0.1, NaN, NaN, true"
  })
  void onlyVariantsThatTheCompilerSlowsUnequallyWaitForIt(
      double compiling, double one, double other, boolean enough) {
    WarmUp round = new WarmUp(compiling, List.of(one, other));
    assertThat(round.countsAfter(round)).isEqualTo(enough);
  }

  @Test
  void oneEvenRoundProvesNothing() {
    WarmUp even = new WarmUp(0.53, List.of(1.52, 1.74, 1.77));
    assertThat(even.countsAfter(null)).isFalse();
    assertThat(even.countsAfter(new WarmUp(0.53, List.of(1.2, 1.8, 1.8)))).isFalse();
  }
}
