package io.skewbench.cli.sweep;

import io.skewbench.cli.options.MeasureOptions;
import io.skewbench.cli.options.Quantities;
import io.skewbench.core.Refusal;
import io.skewbench.core.suites.Profile;
import io.skewbench.runner.sweep.Goal;
import io.skewbench.verdict.sweep.Precision;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that take the place of a fixed number of forks. */
final class GoalOptions {
  private static final int MOST_FORKS_FOR_PRECISION = 30;

  @Option(
      names = "--precision",
      paramLabel = "PERCENT",
      description =
          "Add forks until every interval is this narrow; --forks is then the most (default "
              + MOST_FORKS_FOR_PRECISION
              + ").")
  private @Nullable String precision;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "Add forks while they would end within this time, such as 20m.")
  private @Nullable String budget;

  Goal goal(Profile profile) {
    return new Goal(
        precision == null ? null : precision(precision, profile),
        budget == null ? null : Quantities.time("--budget", budget));
  }

  /** The most forks, unless {@code --forks} says. */
  int forks(Profile profile) {
    if (budget != null) {
      return MeasureOptions.MOST;
    }
    return precision != null ? MOST_FORKS_FOR_PRECISION : profile.forks();
  }

  private static Precision precision(String text, Profile profile) {
    double fraction = Quantities.fraction("--precision", text);
    if (fraction == 0) {
      throw new Refusal("--precision 0 can never be reached; give a percentage such as 5");
    } else if (profile == Profile.smoke) {
      throw new Refusal("a smoke run has no intervals for --precision; use --profile quick");
    }
    return new Precision(fraction);
  }
}
