package io.skewbench.runner.subjects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skewbench.core.Refusal;
import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.Variant;
import io.skewbench.runner.engines.Home;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GridTest {
  @Test
  void theDefaultGridIsFiveBuffersThreeJoinsAndThreeStrategies() {
    assertThat(
            Grid.of(Suites.in(Home.current()).choose(List.of()), Profile.quick, List.of()).stream()
                .collect(Collectors.groupingBy(Variant::suite, Collectors.counting())))
        .isEqualTo(Map.of("shuffle-buffer", 5L, "skew-join", 3L, "salted-agg", 3L));
  }

  @Test
  void eachScenarioGetsItsBaselineAndEqualSizesRunOnce() {
    assertThat(grid("shuffle-buffer", "buffer=1m,1024K", "writer=bypass,Sort"))
        .map(variant -> variant.param("writer") + " " + variant.param("buffer"))
        .containsExactlyInAnyOrder("bypass 1m", "bypass 32k", "sort 1m", "sort 32k");
  }

  @Test
  void aParameterThatATreatmentIgnoresMakesNoDuplicates() {
    assertThat(grid("salted-agg", "strategy=plain,salted", "salts=4,8"))
        .map(variant -> variant.param("strategy") + " " + variant.param("salts"))
        .containsExactly("plain 16", "salted 4", "salted 8");
  }

  @Test
  void aKeyDistributionKeepsItsOwnCommas() {
    assertThat(grid("skew-join", "aqe=off", "keys=hot:200:101=0.2,null=0.1,zipf:9:1"))
        .map(variant -> variant.param("keys"))
        .containsExactly("hot:200:101=0.2+null=0.1", "zipf:9:1");
  }

  @ParameterizedTest
  @CsvSource({
    "skew-joins, aqe=off, skew-join",
    "skew-join, aq=off, threshold",
    "skew-join, aqe=on, skew-coalesce",
    "skew-join, factor=0, a number above 0",
    "skew-join, keys=zipf, zipf:N:EXPONENT",
    "shuffle-buffer, buffer=64, 64k",
    "shuffle-buffer, buffer=, 64k"
  })
  void whatIsUnknownIsRefusedWithTheChoices(String suite, String param, String choice) {
    assertThatThrownBy(() -> grid(suite, param))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(choice);
  }

  private static List<Variant> grid(String suite, String... params) {
    return Grid.of(
        Suites.in(Home.current()).choose(List.of(suite)), Profile.quick, List.of(params));
  }
}
