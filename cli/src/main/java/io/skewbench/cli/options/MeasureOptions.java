package io.skewbench.cli.options;

import io.skewbench.core.Refusal;
import io.skewbench.core.forks.Settings;
import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.core.suites.Variant;
import io.skewbench.runner.engines.Target;
import io.skewbench.runner.sweep.OutDirectory;
import io.skewbench.runner.sweep.SweepPlan;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how long and how to measure. */
public final class MeasureOptions {
  public static final int MOST = 10_000;

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "smoke (checks only), quick (default) or full.")
  private Profile profile = Profile.quick;

  @Option(
      names = "--forks",
      paramLabel = "N",
      description = "Independent JVMs. Default: 3, or 5 when full.")
  private @Nullable Integer forks;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Timed runs of each variant in a fork. Default: 5.")
  private @Nullable Integer rounds;

  @Option(names = "--isolated", description = "Plain JMH: a JVM for each variant.")
  private boolean isolated;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seeds the data and the order of rounds. Default: 1.")
  private long seed = Settings.DEFAULT_SEED;

  @Option(
      names = "--slots",
      paramLabel = "N",
      description = "Task slots to plan for and project onto. Default: 32.")
  private int slots = Settings.DEFAULT_SLOTS;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The run directory. Default: a new one in results/.")
  private @Nullable Path out;

  public Profile profile() {
    return profile;
  }

  public @Nullable Path out() {
    return out;
  }

  public SweepPlan plan(
      List<String> command,
      List<SuiteSpec> suites,
      List<Variant> variants,
      Target target,
      int defaultForks) {
    OutDirectory.check(out);
    return new SweepPlan(
        command,
        suites,
        variants,
        profile,
        count("--forks", forks != null ? forks : defaultForks),
        count("--rounds", rounds != null ? rounds : profile.rounds()),
        isolated,
        seed,
        count("--slots", slots),
        target);
  }

  private static int count(String option, int value) {
    if (value < 1 || value > MOST) {
      throw new Refusal(option + " " + value + " is out of range; give a number from 1 to " + MOST);
    }
    return value;
  }
}
