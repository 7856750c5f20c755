package io.skewbench.runner.gate;

import static java.util.Objects.requireNonNull;

import io.skewbench.core.RunFailed;
import io.skewbench.core.secrets.Secrets;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.core.suites.Variant;
import io.skewbench.runner.sweep.Sweep;
import io.skewbench.runner.sweep.SweepPlan;
import io.skewbench.verdict.jmh.BenchmarkId;
import io.skewbench.verdict.jmh.JmhResult;
import io.skewbench.verdict.jmh.Results;
import io.skewbench.verdict.jmh.RunResults;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Fork;

/**
 * skewbench's own suites on one engine and its settings. A fork runs only the variants asked for.
 */
public final class SuitesSide implements OpenSide {
  private static final Duration DEFAULT_LIMIT = Duration.ofMinutes(30);

  private final String name;
  private final SweepPlan plan;
  private final Duration limit;
  private final Map<BenchmarkId, Variant> variants = new LinkedHashMap<>();
  private final Random order;
  private Map<String, String> setup = Map.of();
  private @Nullable Path log;

  public SuitesSide(String name, SweepPlan plan, @Nullable Duration timeout) {
    this.name = name;
    this.plan = plan;
    this.limit = timeout != null ? timeout : DEFAULT_LIMIT;
    this.order = new Random(plan.seed());
    for (SuiteSpec suite : plan.suites()) {
      plan.variants().stream()
          .filter(variant -> variant.suite().equals(suite.name()))
          .forEach(variant -> variants.put(RunResults.id(plan.profile(), suite, variant), variant));
    }
    // Fetches the engine now, so that neither the budget nor the timeout pays for it.
    new Sweep(plan);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<BenchmarkId> benchmarks() {
    return List.copyOf(variants.keySet());
  }

  @Override
  public boolean sharesForks() {
    return true;
  }

  @Override
  public Map<String, String> setup() {
    return setup;
  }

  @Override
  public Secrets secrets() {
    return plan.target().secrets();
  }

  @Override
  public void logTo(Path file) {
    log = file;
  }

  @Override
  public Fork fork(List<BenchmarkId> benchmarks) {
    Sweep sweep = new Sweep(planOf(benchmarks));
    FutureTask<Void> fork = new FutureTask<>(() -> sweep.fork(requireNonNull(log), () -> {}), null);
    Thread runner = new Thread(fork, "suites");
    runner.start();
    try {
      try {
        fork.get(limit.toMillis(), TimeUnit.MILLISECONDS);
      } catch (TimeoutException e) {
        // An interrupted sweep kills its engine before it returns.
        runner.interrupt();
        runner.join();
        return OpenSide.hung(limit);
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RunFailed failure) {
        return new Failed("failed: " + failure.getMessage());
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new Failed("was interrupted");
    }
    Results results = Results.of(name, sweep.run(null));
    setup = setup.isEmpty() ? results.setup() : setup;
    return new Measured(
        results.benchmarks().stream().collect(Collectors.toMap(JmhResult::id, result -> result)));
  }

  @Override
  public void close() {}

  private SweepPlan planOf(List<BenchmarkId> benchmarks) {
    List<Variant> chosen =
        new ArrayList<>(benchmarks.stream().map(id -> requireNonNull(variants.get(id))).toList());
    // Every one-fork sweep shuffles alike, so each fork gets another order to start from.
    Collections.shuffle(chosen, order);
    List<SuiteSpec> suites =
        plan.suites().stream()
            .filter(
                suite -> chosen.stream().anyMatch(variant -> variant.suite().equals(suite.name())))
            .toList();
    return new SweepPlan(
        plan.command(),
        suites,
        chosen,
        plan.profile(),
        1,
        plan.rounds(),
        plan.isolated(),
        plan.seed(),
        plan.slots(),
        plan.target());
  }
}
