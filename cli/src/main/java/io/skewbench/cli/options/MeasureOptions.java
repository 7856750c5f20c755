package io.skewbench.cli.options;

import static java.util.Objects.requireNonNullElse;

import io.skewbench.core.forks.Settings;
import io.skewbench.core.suites.Profile;
import io.skewbench.runner.subjects.Measuring;
import io.skewbench.runner.subjects.OutDirectory;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how long and how to measure. */
public final class MeasureOptions {

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "smoke (checks only), quick (default) or full.")
  private Profile profile = Profile.quick;

  @Option(
      names = "--forks",
      converter = Quantities.Count.class,
      paramLabel = "N",
      description = "Independent JVMs. Default: 3, or 5 when full.")
  private @Nullable Integer forks;

  @Option(
      names = "--rounds",
      converter = Quantities.Count.class,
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
      converter = Quantities.Count.class,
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

  /** Also refuses an {@code --out} that is taken, before anything is built. */
  public Measuring measuring(List<String> command, int defaultForks) {
    OutDirectory.check(out);
    return new Measuring(
        command,
        profile,
        requireNonNullElse(forks, defaultForks),
        requireNonNullElse(rounds, profile.rounds()),
        isolated,
        seed,
        slots);
  }
}
