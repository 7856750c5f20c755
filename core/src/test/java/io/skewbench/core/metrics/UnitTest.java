package io.skewbench.core.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skewbench.core.Refusal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnitTest {
  @Property(seed = "1")
  void aSizeSettingReadsBackALittleSmallerAtMost(
      @ForAll @LongRange(min = 1, max = 1L << 48) long bytes) {
    assertThat(Unit.parseBytes(Unit.sizeSetting(bytes))).isBetween(bytes - bytes / 4, bytes);
  }

  @ParameterizedTest
  @CsvSource({"4096, 4096", "32k, 32768", "20MB, 20971520", "1g, 1073741824"})
  void sizesAreReadAsSparkReadsThem(String text, long bytes) {
    assertThat(Unit.parseBytes(text)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1.5m", "-1", "12 parsecs", "999999999999999t"})
  void anythingElseIsRefused(String text) {
    assertThatThrownBy(() -> Unit.parseBytes(text)).isInstanceOf(Refusal.class);
  }
}
