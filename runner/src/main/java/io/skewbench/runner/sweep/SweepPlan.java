package io.skewbench.runner.sweep;

import io.skewbench.core.forks.Settings;
import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.core.suites.Variant;
import io.skewbench.runner.engines.Target;
import java.util.List;

/**
 * All that decides what a sweep measures.
 *
 * @param command the arguments as typed; secrets are removed when the run is stored
 */
public record SweepPlan(
    List<String> command,
    List<SuiteSpec> suites,
    List<Variant> variants,
    Profile profile,
    int forks,
    int rounds,
    boolean isolated,
    long seed,
    int slots,
    Target target) {

  /** One suite with the profile's own counts; {@code overrides} are as for {@code -p}. */
  public static SweepPlan of(
      List<String> command, String suite, List<String> overrides, Profile profile, Target target) {
    List<SuiteSpec> suites = Suites.installed().choose(List.of(suite));
    return new SweepPlan(
        command,
        suites,
        Grid.of(suites, profile, overrides),
        profile,
        profile.forks(),
        profile.rounds(),
        false,
        Settings.DEFAULT_SEED,
        Settings.DEFAULT_SLOTS,
        target);
  }

  public SweepPlan measuring(List<Variant> chosen, int forkCount) {
    return new SweepPlan(
        command, suites, chosen, profile, forkCount, rounds, isolated, seed, slots, target);
  }

  /** The checks and timed runs of one variant in so many forks. */
  long steps(int forkCount) {
    return forkCount * (rounds + 1L);
  }
}
