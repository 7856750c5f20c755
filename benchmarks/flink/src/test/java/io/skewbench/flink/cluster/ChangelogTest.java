package io.skewbench.flink.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ChangelogTest {
  private static final List<Long> ROW = List.of(1L, 5L);
  private static final List<Long> STALE = List.of(1L, 4L);

  @Test
  void oneOfEachExpectedRowIsNoDifference() {
    assertThat(Changelog.difference(Set.of(ROW), Map.of(ROW, 1L))).isEmpty();
  }

  @Test
  void aMissingRepeatedOrStaleRowIsNamed() {
    assertThat(Changelog.difference(Set.of(ROW), Map.of()))
        .contains("the expected row [1, 5] 0 times");
    assertThat(Changelog.difference(Set.of(ROW), Map.of(ROW, 2L)))
        .contains("the expected row [1, 5] 2 times");
    assertThat(Changelog.difference(Set.of(ROW), Map.of(ROW, 1L, STALE, 1L)))
        .contains("the unexpected row [1, 4] 1 times");
  }
}
