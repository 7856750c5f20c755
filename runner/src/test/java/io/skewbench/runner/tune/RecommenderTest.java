package io.skewbench.runner.tune;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.metrics.Metric;
import io.skewbench.core.runs.Machine;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.VariantRun;
import io.skewbench.core.suites.Kind;
import io.skewbench.core.suites.ParamSpec;
import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.core.suites.Variant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecommenderTest {
  private static final SuiteSpec QUERY =
      new SuiteSpec(
          "query",
          "?",
          "Query.run",
          Metric.WALL_TIME,
          List.of(),
          3,
          false,
          false,
          List.of(
              new ParamSpec(
                  "candidate",
                  "",
                  Kind.CHOICE,
                  "yours",
                  List.of("yours"),
                  List.of("yours"),
                  List.of("yours"),
                  List.of())));

  @Test
  void theGainComesFromTheFreshForksAlone() {
    Run.Conclusion advice = conclude(run(0.5, 1), Optional.of(run(0.8, 1)));
    assertThat(advice.sentence()).contains("Use fast", "0.80x [").doesNotContain("0.50x");
    assertThat(advice.conf()).containsEntry("spark.x", "fast");
  }

  @Test
  void aLuckyNomineeIsNotRecommended() {
    Run.Conclusion advice = conclude(run(0.5, 1), Optional.of(run(1, 1)));
    assertThat(advice.sentence()).startsWith("Keep your settings");
    assertThat(advice.conf()).isEmpty();
  }

  @Test
  void aProjectedGainIsOnlyOfferedForTheCluster() {
    Run screening = run(1.1, 0.4);
    assertThat(Recommender.nominee(screening)).isEmpty();
    Run.Conclusion advice = conclude(screening, Optional.empty());
    assertThat(advice.conf()).isEmpty();
    assertThat(advice.details())
        .singleElement()
        .asString()
        .contains("not a recommendation", "0.40x", "the command");
  }

  private static Run.Conclusion conclude(Run screening, Optional<Run> confirmation) {
    return Recommender.conclude(screening, confirmation, List.of(), candidate -> "the command");
  }

  private static Run run(double wall, double projected) {
    List<VariantRun> variants =
        List.of(variant("yours", 1, 1, 0.01), variant("fast", wall, projected, -0.01));
    return new Run(
        1,
        List.of(),
        "",
        0,
        false,
        null,
        1,
        Profile.quick,
        false,
        32,
        Map.of(),
        new Machine("", "", "", 2, 0),
        List.of(),
        Map.of(),
        Map.of(),
        List.of(QUERY),
        variants,
        null);
  }

  private static VariantRun variant(String name, double wall, double projected, double noise) {
    Function<Double, List<List<Double>>> forks =
        value ->
            IntStream.rangeClosed(-2, 2)
                .mapToObj(fork -> List.of(value * (1 + fork * noise)))
                .toList();
    return new VariantRun(
        new Variant("query", Map.of("candidate", name)),
        Map.of("spark.x", name),
        Map.of(Metric.WALL_TIME, forks.apply(wall), Metric.PROJECTED_TIME, forks.apply(projected)),
        List.of(),
        List.of(),
        null,
        null,
        null,
        null);
  }
}
