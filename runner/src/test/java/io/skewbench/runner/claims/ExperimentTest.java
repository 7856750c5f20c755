package io.skewbench.runner.claims;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.runner.engines.Home;
import io.skewbench.runner.subjects.Grid;
import io.skewbench.runner.subjects.Suites;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExperimentTest {
  @ParameterizedTest
  @CsvSource({
    "shuffle-buffer, buffer=64k",
    "skew-join, aqe=skew",
    "flink-agg, strategy=local-global",
    "hudi-write, operation=upsert"
  })
  void theFullProfileAddsNoVariants(String suite, String param) {
    SuiteSpec spec = Suites.in(Home.current()).named(suite);
    List<String> chosen = Experiment.counted("any", suite, param).onDefaultGrid(spec);
    assertThat(Grid.of(List.of(spec), Profile.full, chosen))
        .containsExactlyInAnyOrderElementsOf(Grid.of(List.of(spec), Profile.quick, List.of(param)));
  }
}
