package io.skewbench.runner.subjects;

import io.skewbench.core.forks.Settings;
import io.skewbench.core.suites.Profile;
import java.util.List;

/**
 * How much to measure, and how.
 *
 * @param command the arguments that repeat it; secrets are removed when the run is stored
 */
public record Measuring(
    List<String> command,
    Profile profile,
    int forks,
    int rounds,
    boolean isolated,
    long seed,
    int slots) {
  /** The profile's own counts, and the defaults. */
  public static Measuring of(List<String> command, Profile profile) {
    return of(command, profile, profile.forks(), profile.rounds());
  }

  public static Measuring of(List<String> command, Profile profile, int forks, int rounds) {
    return new Measuring(
        command, profile, forks, rounds, false, Settings.DEFAULT_SEED, Settings.DEFAULT_SLOTS);
  }
}
