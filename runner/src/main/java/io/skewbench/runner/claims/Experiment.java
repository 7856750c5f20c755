package io.skewbench.runner.claims;

import io.skewbench.core.forks.Settings;
import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.runner.engines.Target;
import io.skewbench.runner.sweep.Grid;
import io.skewbench.runner.sweep.Suites;
import io.skewbench.runner.sweep.SweepPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A sweep that claims rest on.
 *
 * @param name of its run directory
 * @param timed whether times are read from it, which takes several forks; counts need one
 * @param params as for {@code -p}
 */
record Experiment(
    String name, String suite, boolean timed, List<String> params, Map<String, String> conf) {

  static Experiment timed(String name, String suite, String... params) {
    return new Experiment(name, suite, true, List.of(params), Map.of());
  }

  static Experiment counted(String name, String suite, String... params) {
    return new Experiment(name, suite, false, List.of(params), Map.of());
  }

  /** The same sweep under one more engine setting. */
  Experiment with(String key, String value) {
    Map<String, String> extended = new TreeMap<>(conf);
    extended.put(key, value);
    return new Experiment(name, suite, timed, params, extended);
  }

  Experiment named(String other) {
    return new Experiment(other, suite, timed, params, conf);
  }

  /** Its run records the {@code sweep} command that repeats it. */
  SweepPlan plan(Profile profile, String spark) {
    // Three forks of one pair would leave two degrees of freedom, and most claims undecided.
    int forks = timed ? profile.pick(1, 5, 5) : 1;
    int rounds = timed ? profile.pick(1, 3, 5) : profile.pick(1, 1, 2);
    List<String> command = new ArrayList<>(List.of("sweep", suite));
    params.forEach(param -> command.addAll(List.of("-p", param)));
    conf.forEach((key, value) -> command.addAll(List.of("--conf", key + "=" + value)));
    command.addAll(
        List.of(
            "--profile",
            profile.name(),
            "--forks",
            "" + forks,
            "--rounds",
            "" + rounds,
            "--spark",
            spark));
    List<SuiteSpec> suites = List.of(Suites.installed().named(suite));
    return new SweepPlan(
        command,
        suites,
        Grid.of(suites, profile, params),
        profile,
        forks,
        rounds,
        false,
        Settings.DEFAULT_SEED,
        Settings.DEFAULT_SLOTS,
        Target.embedded(spark, conf));
  }
}
