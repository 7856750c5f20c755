package io.skewbench.runner.sweep;

import io.skewbench.core.Folders;
import io.skewbench.core.Refusal;
import io.skewbench.core.RunFailed;
import io.skewbench.core.forks.ForkPlan;
import io.skewbench.core.forks.ForkRecord;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.core.secrets.Secrets;
import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.core.suites.Variant;
import io.skewbench.core.tuning.Tuning;
import io.skewbench.datagen.keys.Mix;
import io.skewbench.runner.engines.Engine;
import io.skewbench.runner.engines.ForkedJvm;
import io.skewbench.runner.engines.Home;
import io.skewbench.runner.engines.Shutdown;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A sweep under way: runs forks one at a time and knows the run that they add up to. */
public final class Sweep {
  private static final String ROUNDS = "io.skewbench.harness.fork.Rounds";

  private final SweepPlan plan;
  private final @Nullable Tuning tuning;
  private final Map<Engine, List<SuiteSpec>> engines = new LinkedHashMap<>();
  private final List<List<ForkRecord>> finished = new ArrayList<>();
  private final Instant started = Instant.now();
  private Duration elapsed = Duration.ZERO;
  private int forksStarted;

  /** Builds the engines that the plan needs, if they are stale. */
  public Sweep(SweepPlan plan) {
    this(plan, null);
  }

  /** A sweep of the user's own query. */
  public Sweep(SweepPlan plan, @Nullable Tuning tuning) {
    this.tuning = tuning;
    this.plan = plan;
    Suites suites = Suites.installed();
    plan.suites().stream()
        .collect(Collectors.groupingBy(suites::engineOf, LinkedHashMap::new, Collectors.toList()))
        .forEach((engine, ofEngine) -> engines.put(ready(engine), ofEngine));
  }

  private Engine ready(String name) {
    Engine engine = Engine.ready(name, plan.target());
    boolean shortJobs =
        name.equals(Engine.SPARK) && plan.profile() == Profile.quick && tuning == null;
    return shortJobs ? engine.forShortJobs() : engine;
  }

  /** Measures every variant in one more fork of each engine. */
  public void fork(Path log, Runnable onStep) {
    fork(plan.variants(), log, onStep);
  }

  private Duration fork(List<Variant> variants, Path log, Runnable onStep) {
    long start = System.nanoTime();
    long orderSeed = Mix.bits(plan.seed(), forksStarted++);
    Set<String> wanted = variants.stream().map(Variant::suite).collect(Collectors.toSet());
    engines.forEach(
        (engine, ofEngine) -> {
          List<SuiteSpec> suites =
              ofEngine.stream().filter(suite -> wanted.contains(suite.name())).toList();
          if (!suites.isEmpty()) {
            ForkPlan fork =
                new ForkPlan(
                    suites,
                    variants,
                    plan.profile(),
                    plan.rounds(),
                    orderSeed,
                    plan.isolated(),
                    tuning);
            ForkedJvm jvm =
                new ForkedJvm(engine, plan.target().settings(plan.seed(), plan.slots()), log);
            finished.add(jvm.call(ROUNDS, fork, Boolean.class, onStep).records());
          }
        });
    Duration taken = Duration.ofNanos(System.nanoTime() - start);
    elapsed = elapsed.plus(taken);
    return taken;
  }

  /** The finished forks as a run, which is partial if there is a problem. */
  public Run run(@Nullable String problem) {
    Secrets secrets = plan.target().secrets();
    ForkRecords records = new ForkRecords(finished);
    Map<String, String> versions = new TreeMap<>(records.versions());
    versions.put("skewbench", Home.version());
    versions.put("java", System.getProperty("java.version"));
    return new Run(
        Run.FORMAT_VERSION,
        plan.command().stream().map(secrets::redactArgument).toList(),
        started.toString(),
        elapsed.toMillis() / 1e3,
        problem != null,
        problem,
        plan.seed(),
        plan.profile(),
        plan.isolated(),
        plan.slots(),
        versions,
        ThisMachine.describe(),
        engines.keySet().stream().flatMap(engine -> engine.jvmArgs().stream()).distinct().toList(),
        secrets.redact(plan.target().conf()),
        records.suiteSeconds(),
        plan.suites(),
        plan.variants().stream().flatMap(variant -> records.of(variant).stream()).toList(),
        null);
  }

  /**
   * Runs all the plan's forks into an empty directory. It is stored after each, so whatever stops
   * the sweep leaves a valid run marked partial; with no fork finished, bad input leaves nothing.
   */
  public Run runInto(RunFiles files, PrintWriter err) {
    return runInto(files, err, Goal.EVERY_FORK);
  }

  public Run runInto(RunFiles files, PrintWriter err, Goal goal) {
    // How far a goal is, the first fork will tell.
    long steps =
        plan.variants().size() * plan.steps(goal.equals(Goal.EVERY_FORK) ? plan.forks() : 1);
    return Shutdown.postponedDuring(
        () -> {
          try (Progress progress = new Progress(err, "Measuring", steps)) {
            forkUntil(goal, files, progress);
          } catch (Refusal | RunFailed | UncheckedIOException e) {
            throw stopped(e, files, err);
          }
          Run run = run(null);
          RunStore.saveWithReport(run, files);
          return run;
        });
  }

  private void forkUntil(Goal goal, RunFiles files, Progress progress) {
    List<Variant> open = plan.variants();
    while (!open.isEmpty()) {
      Duration taken = fork(open, files.engineLog(), progress::step);
      Run soFar = run("stopped after fork " + forksStarted);
      Map<Variant, Integer> outlook = goal.outlook(soFar, taken, plan.forks() - forksStarted);
      progress.expect(outlook.values().stream().mapToLong(plan::steps).sum());
      open = open.stream().filter(outlook::containsKey).toList();
      if (!open.isEmpty()) {
        RunStore.save(soFar, files);
      }
    }
  }

  private RuntimeException stopped(RuntimeException cause, RunFiles files, PrintWriter err) {
    if (finished.isEmpty() && cause instanceof Refusal) {
      Folders.delete(files.folder());
      return cause;
    }
    RunStore.saveWithReport(run(cause.getMessage()), files);
    err.println(
        "Finished forks: "
            + finished.size()
            + ". They and the engine's log are in "
            + files.folder()
            + ", marked partial");
    return cause;
  }
}
