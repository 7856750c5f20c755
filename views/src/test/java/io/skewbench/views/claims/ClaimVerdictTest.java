package io.skewbench.views.claims;

import static io.skewbench.verdict.claims.Standing.DOES_NOT_HOLD;
import static io.skewbench.verdict.claims.Standing.HOLDS;
import static io.skewbench.verdict.claims.Standing.UNDECIDED;
import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.metrics.Unit;
import io.skewbench.core.runs.Machine;
import io.skewbench.core.suites.Profile;
import io.skewbench.verdict.claims.ClaimVerdict;
import io.skewbench.verdict.claims.Expectation;
import io.skewbench.verdict.claims.Observation;
import io.skewbench.verdict.claims.Standing;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class ClaimVerdictTest {
  private static final Expectation TRUE = ratio(0.3, 0.4).between(0.25, 0.5);
  private static final Expectation UNSURE = ratio(0.4, 0.6).between(0.25, 0.5);
  private static final Expectation FALSE = ratio(0.8, 0.9).between(0.25, 0.5);

  private static Observation ratio(double low, double high) {
    return new Observation("write time", Unit.RATIO, true, (low + high) / 2, low, high);
  }

  private static Standing verdict(Expectation... findings) {
    return ClaimVerdict.of(1, "advice", List.of(findings), List.of()).verdict();
  }

  @Test
  void theWholeIntervalDecidesAndNotTheEstimate() {
    assertThat(List.of(TRUE, UNSURE, FALSE))
        .extracting(Expectation::verdict)
        .containsExactly(HOLDS, UNDECIDED, DOES_NOT_HOLD);
    assertThat(new Observation("one fork", Unit.RATIO, true, 0.3, null, null).atMost(0.5).verdict())
        .isEqualTo(UNDECIDED);
  }

  @Property(seed = "1", tries = 200)
  void aWiderIntervalNeverDecidesOtherwise(
      @ForAll @DoubleRange(max = 1) double estimate,
      @ForAll @DoubleRange(max = 0.5) double margin) {
    assertThat(ratio(estimate - margin, estimate + margin).between(0.25, 0.5).verdict())
        .isIn(UNDECIDED, ratio(estimate, estimate).between(0.25, 0.5).verdict());
  }

  @Test
  void aClaimNeedsAllItsPartsAndFallsWithOne() {
    assertThat(verdict(TRUE, TRUE)).isEqualTo(HOLDS);
    assertThat(verdict(TRUE, UNSURE)).isEqualTo(UNDECIDED);
    assertThat(verdict(TRUE, UNSURE, FALSE)).isEqualTo(DOES_NOT_HOLD);
    assertThat(verdict()).isEqualTo(UNDECIDED);
  }

  @Test
  void anExperimentThatMissedThePremiseDecidesNothing() {
    assertThat(verdict(FALSE.asPremise(), TRUE)).isEqualTo(UNDECIDED);
    assertThat(verdict(FALSE.asPremise(), FALSE)).isEqualTo(UNDECIDED);
    assertThat(verdict(TRUE.asPremise(), FALSE)).isEqualTo(DOES_NOT_HOLD);
  }

  @Test
  void markdownSaysWhatToDoAndKeepsAnEnginesWordsAsText() {
    ClaimTable table =
        new ClaimTable(
            Profile.quick,
            new Machine("Linux", "amd64", "A CPU", 2, 1),
            Map.of("spark", "4.3.0"),
            List.of(
                ClaimVerdict.of(1, "advice", List.of(FALSE), List.of()),
                ClaimVerdict.failed(2, "more", "a|b <i>", List.of())));
    assertThat(table.markdown().lines())
        .contains(
            "### Drop claim 1, which did not hold here. Keep an open mind on claim 2, which could not be settled here.",
            "| write time | 15% lower (10% to 20%) | says 50% to 75% lower: no |",
            "The experiment failed: a\\|b \\<i\\>");
    assertThat(table.text())
        .contains("Claim 1 does not hold: advice.", "A CPU, 2 cores; spark 4.3.0");
  }
}
