package io.skewbench.verdict.sweep;

import io.skewbench.core.suites.SuiteSpec;
import java.util.List;
import java.util.Optional;

/**
 * What to do about one scenario.
 *
 * @param row the variant that it is about; the baseline if none gains anything
 */
public record Recommendation(Ground ground, SuiteVerdict.Row baseline, SuiteVerdict.Row row) {
  /** Why. */
  public enum Ground {
    GAIN,
    NO_GAIN,
    TOO_NOISY
  }

  /** Empty if nothing was compared with the baseline. */
  public static Optional<Recommendation> of(SuiteSpec suite, SuiteVerdict.Scenario scenario) {
    SuiteVerdict.Row baseline = scenario.rows().get(0);
    List<Effect> effects =
        scenario.rows().stream().flatMap(row -> row.effect(suite.deciding()).stream()).toList();
    Ground otherwise =
        effects.stream().anyMatch(effect -> effect.outcome() == Outcome.INCONCLUSIVE)
            ? Ground.TOO_NOISY
            : Ground.NO_GAIN;
    return effects.isEmpty()
        ? Optional.empty()
        : Optional.of(
            scenario
                .best(suite.deciding())
                .map(best -> new Recommendation(Ground.GAIN, baseline, best))
                .orElse(new Recommendation(otherwise, baseline, baseline)));
  }
}
