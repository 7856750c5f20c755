package io.skewbench.runner.subjects;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.metrics.Metric;
import io.skewbench.core.suites.SuiteSpec;
import java.util.List;
import org.junit.jupiter.api.Test;

class SuiteSubjectTest {
  private static final SuiteSpec BUFFER = suite("buffer", true);
  private static final SuiteSpec AQE = suite("aqe", true);
  private static final SuiteSpec SALT = suite("salt", false);
  private static final SuiteSpec APART = suite("apart", false);

  @Test
  void aSuiteThatMayNotFollowIsFirstInItsJvm() {
    assertThat(SuiteSubject.byJvm(List.of(BUFFER, SALT, AQE, APART)))
        .containsExactly(List.of(SALT), List.of(APART, BUFFER, AQE));
  }

  @Test
  void suitesThatMayFollowShareOneJvm() {
    assertThat(SuiteSubject.byJvm(List.of(BUFFER, AQE))).containsExactly(List.of(BUFFER, AQE));
  }

  private static SuiteSpec suite(String name, boolean mayFollow) {
    return new SuiteSpec(
        name, "?", name, Metric.WALL_TIME, List.of(), 3, false, mayFollow, true, List.of());
  }
}
