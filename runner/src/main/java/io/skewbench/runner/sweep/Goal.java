package io.skewbench.runner.sweep;

import io.skewbench.core.Refusal;
import io.skewbench.core.runs.Run;
import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.Variant;
import io.skewbench.verdict.sweep.Precision;
import io.skewbench.verdict.sweep.SuiteVerdict;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What may end a sweep before it has run all its plan's forks.
 *
 * @param budget no fork starts that, going by the last one, would end later
 */
public record Goal(@Nullable Precision precision, @Nullable Duration budget) {
  public static final Goal EVERY_FORK = new Goal(null, null);

  public static final int MOST_FORKS_FOR_PRECISION = 30;

  public static Goal of(@Nullable Double precision, @Nullable Duration budget, Profile profile) {
    if (precision != null && precision == 0) {
      throw new Refusal("--precision 0 can never be reached; give a percentage such as 5");
    } else if (precision != null && profile == Profile.smoke) {
      throw new Refusal("a smoke run has no intervals for --precision; use --profile quick");
    }
    return new Goal(precision == null ? null : new Precision(precision), budget);
  }

  /** About how many more forks each variant will run, if any, and at most {@code forksLeft}. */
  public Map<Variant, Integer> outlook(Run soFar, Duration lastFork, int forksLeft) {
    long affordable =
        budget == null
            ? forksLeft
            : budget.minusMillis((long) (1000 * soFar.elapsedSeconds())).dividedBy(lastFork);
    int most = (int) Math.min(forksLeft, affordable);
    Map<Variant, Integer> outlook = new HashMap<>();
    if (most > 0 && precision != null) {
      precision
          .lacking(soFar)
          .forEach((variant, more) -> outlook.put(variant, Math.min(most, more)));
    } else if (most > 0) {
      soFar.variants().forEach(variant -> outlook.put(variant.variant(), most));
    }
    return outlook;
  }

  /** Says so if a finished sweep fell short of the precision. */
  public Optional<String> shortfall(Run run, int mostForks) {
    if (precision == null || precision.lacking(run).isEmpty()) {
      return Optional.empty();
    }
    double widest =
        SuiteVerdict.of(run).stream()
            .flatMapToDouble(verdict -> verdict.scenarios().stream().mapToDouble(verdict::widest))
            .max()
            .orElseThrow();
    return Optional.of(
        "%s ran out before --precision was sure%s."
            .formatted(
                run.mostForks() < mostForks ? "--budget" : "--forks",
                widest > precision.fraction()
                    ? String.format(Locale.ROOT, "; the widest range is ±%.1f%%", 100 * widest)
                    : ""));
  }
}
