package io.skewbench.diagnosis.aqe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class SkewRuleTest {
  @Property(tries = 300, seed = "6")
  void advisedValuesLeaveNothingInTheWay(
      @ForAll @LongRange(min = 1000, max = 1L << 32) long median,
      @ForAll @DoubleRange(min = 1.5, max = 500) double ratio) {
    long largest = (long) (median * ratio);

    SkewRule advised = SkewRule.of(SkewRule.of(Map.of()).explain(largest, median).settings());

    assertThat(advised.limit(median)).isLessThan(largest);
    assertThat(advised.explain(largest, median).causes()).isEmpty();
  }

  @Test
  void evenPartitionsGetNoSettings() {
    Explanation explanation = SkewRule.of(Map.of()).explain(1100, 1000);

    assertThat(explanation.causes())
        .extracting(Explanation.Cause::obstacle)
        .containsExactly(Obstacle.NEAR_MEDIAN);
    assertThat(explanation.settings()).isEmpty();
  }
}
