package io.skewbench.views.tune;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.tuning.Dropout;
import io.skewbench.core.tuning.Tuning;
import io.skewbench.views.sweep.Runs;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TunePageTest {
  private static final Tuning.Gain GAIN =
      new Tuning.Gain("tried", Map.of(), null, 0.6, 0.5, 0.7, 3);

  @Test
  void aSpentBudgetIsNoAllClear() {
    assertThat(afterASpentBudget(null, new Tuning.Gain("tried", Map.of(), null, 0.97, 0.6, 1.6, 2)))
        .startsWith("No advice: the budget ended")
        .doesNotContain("Keep your job");
  }

  @Test
  void adviceSaysWhatTheBudgetLeftUntried() {
    assertThat(afterASpentBudget(GAIN, null))
        .startsWith("Use tried: the job is 40% shorter")
        .contains("left 1 candidate untried");
  }

  private static Tuning.Entry timed(String name) {
    return new Tuning.Entry(
        name,
        Tuning.Status.TIMED,
        Map.of(),
        null,
        List.of(),
        null,
        3,
        new Tuning.Fastest(9000, 900, 2000, List.of()));
  }

  private static String afterASpentBudget(
      Tuning.@Nullable Gain advice, Tuning.@Nullable Gain unconfirmed) {
    Tuning.Entry untried =
        new Tuning.Entry(
            "untried",
            Tuning.Status.DROPPED,
            Map.of(),
            null,
            List.of(),
            new Dropout.OutOfTime(),
            0,
            null);
    Tuning tuning =
        new Tuning(
            10,
            Tuning.Proof.ANSWER,
            List.of(),
            List.of(),
            List.of(timed("yours"), timed("tried"), untried),
            advice,
            unconfirmed,
            null,
            32,
            null,
            List.of(),
            List.of(),
            7,
            60_000,
            true);
    return TunePage.of(tuning, Runs.skewed("query", 8)).text();
  }
}
