package io.skewbench.harness.suite;

import io.skewbench.core.forks.ForkPlan;
import io.skewbench.core.forks.ForkRecord;
import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.core.suites.Variant;
import io.skewbench.harness.fork.ThisFork;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Version;

/**
 * One fork of a sweep. By default the variants share this JVM and take turns in shuffled rounds;
 * isolated ones are handed to plain JMH, which starts a JVM for each. JMH does the timing in both.
 */
public final class Rounds {

  private static final String STILL_COMPILING =
      "Java was still compiling when the warm-up ended, which favours a variant that leaves a core idle.";

  private final ForkPlan plan;
  private final Random order;

  private Rounds(ForkPlan plan) {
    this.plan = plan;
    this.order = new Random(plan.orderSeed());
  }

  public static void main(String[] args) {
    ThisFork.serve(ForkPlan.class, plan -> new Rounds(plan).run());
  }

  private boolean run() throws RunnerException {
    ThisFork.send(new ForkRecord.Version("jmh", Version.getPlainVersion()));
    for (SuiteSpec suite : plan.suites()) {
      long start = System.nanoTime();
      List<Variant> variants =
          plan.variants().stream().filter(variant -> variant.suite().equals(suite.name())).toList();
      if (plan.isolated() || suite.micro()) {
        isolate(suite, variants);
      } else {
        interleave(suite, variants);
      }
      ThisFork.send(new ForkRecord.Spent(suite.name(), (System.nanoTime() - start) / 1e9));
    }
    return true;
  }

  private void interleave(SuiteSpec suite, List<Variant> variants) throws RunnerException {
    if (plan.profile() != Profile.smoke) {
      warmUp(suite, variants);
    }
    for (int round = 0; round < plan.rounds(); round++) {
      for (Variant variant : shuffled(variants)) {
        new Runner(once(suite, variant).addProfiler(Metrics.class).build()).run();
      }
    }
  }

  /** The first round also checks each variant's answer, so the limit starts after it. */
  private void warmUp(SuiteSpec suite, List<Variant> variants) throws RunnerException {
    WarmUp last = untimedRound(suite, variants);
    Instant limit = Instant.now().plus(WarmUp.LONGEST);
    int rounds = 1;
    boolean enough = last.enoughAfter(null);
    for (; !enough && Instant.now().isBefore(limit); rounds++) {
      WarmUp before = last;
      last = untimedRound(suite, variants);
      enough = last.enoughAfter(before);
    }
    System.err.println(suite.name() + ": " + rounds + " rounds of warm-up, ending with " + last);
    if (!enough) {
      variants.forEach(
          variant ->
              ThisFork.send(
                  new ForkRecord.Checked(variant, Map.of(), List.of(), List.of(STILL_COMPILING))));
    }
  }

  private WarmUp untimedRound(SuiteSpec suite, List<Variant> variants) throws RunnerException {
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    long compiled = compiler.getTotalCompilationTime();
    long start = System.nanoTime();
    List<Double> busySlots = new ArrayList<>();
    for (Variant variant : shuffled(variants)) {
      busySlots.add(Metrics.busySlots(new Runner(once(suite, variant).build()).runSingle()));
    }
    double coreMillis =
        (System.nanoTime() - start) / 1e6 * Runtime.getRuntime().availableProcessors();
    return new WarmUp((compiler.getTotalCompilationTime() - compiled) / coreMillis, busySlots);
  }

  private ChainedOptionsBuilder once(SuiteSpec suite, Variant variant) {
    return options(suite, variant).forks(0).warmupIterations(0).measurementIterations(1);
  }

  private void isolate(SuiteSpec suite, List<Variant> variants) throws RunnerException {
    for (Variant variant : shuffled(variants)) {
      ChainedOptionsBuilder options =
          options(suite, variant)
              .forks(1)
              .measurementIterations(plan.rounds())
              .addProfiler(Metrics.class);
      if (plan.profile() == Profile.smoke) {
        options.warmupIterations(0).measurementTime(TimeValue.milliseconds(50));
      }
      new Runner(options.build()).run();
    }
  }

  private ChainedOptionsBuilder options(SuiteSpec suite, Variant variant) {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include("^" + Pattern.quote(suite.benchmark()) + "$")
            .param("profile", plan.profile().name())
            .shouldFailOnError(true)
            .timeout(TimeValue.hours(24))
            .verbosity(VerboseMode.SILENT);
    variant.params().forEach((name, value) -> options.param(name, value));
    return options;
  }

  private List<Variant> shuffled(List<Variant> variants) {
    List<Variant> shuffled = new ArrayList<>(variants);
    Collections.shuffle(shuffled, order);
    return shuffled;
  }
}
