package io.skewbench.runner.subjects;

import io.skewbench.core.forks.ForkPlan;
import io.skewbench.core.secrets.Secrets;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.core.suites.Variant;
import io.skewbench.core.tuning.Tuning;
import io.skewbench.runner.engines.Engine;
import io.skewbench.runner.engines.EngineFork;
import io.skewbench.runner.engines.Watch;
import java.util.List;
import java.util.Map;

/** The user's SQL, with a variant for each candidate. */
public record SqlSubject(Tuning tuning, Measuring measuring, Engine engine) implements Subject {
  @Override
  public List<SuiteSpec> suites() {
    return List.of(Suites.in(engine.target().home()).named("query"));
  }

  @Override
  public List<Variant> variants() {
    return tuning.candidates().stream()
        .map(candidate -> new Variant("query", Map.of("candidate", candidate.name())))
        .toList();
  }

  @Override
  public Secrets secrets() {
    return engine.target().secrets();
  }

  @Override
  public Map<String, String> settings() {
    return engine.target().conf();
  }

  @Override
  public List<String> jvmArgs() {
    return engine.jvmArgs();
  }

  @Override
  public Samples measure(List<Variant> chosen, Watch watch) {
    try (EngineFork fork =
        new EngineFork(
            engine,
            engine.target().settings(measuring.seed(), measuring.slots()),
            SuiteSubject.ROUNDS)) {
      return new Samples(
          fork.ask(
              new ForkPlan(
                  suites(),
                  chosen,
                  measuring.profile(),
                  measuring.rounds(),
                  System.nanoTime(),
                  measuring.isolated(),
                  tuning),
              watch));
    }
  }
}
