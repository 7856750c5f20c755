package io.skewbench.runner.subjects;

import io.skewbench.core.forks.ForkRecord;
import io.skewbench.core.secrets.Secrets;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.core.suites.Variant;
import io.skewbench.runner.engines.Watch;
import io.skewbench.verdict.jmh.BenchmarkId;
import io.skewbench.verdict.jmh.JmhResult;
import io.skewbench.verdict.jmh.RunResults;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Something that can be run for a set of variants, and gives samples. Sweeps, races and gates take
 * any.
 */
public interface Subject extends AutoCloseable {
  /**
   * What one repeat gave.
   *
   * @param written what JMH itself wrote, if that says more than the records can
   */
  record Samples(List<ForkRecord> records, List<JmhResult> written) {
    public Samples(List<ForkRecord> records) {
      this(records, List.of());
    }
  }

  Measuring measuring();

  List<SuiteSpec> suites();

  List<Variant> variants();

  /**
   * Measures these variants once more, independently of the earlier times.
   *
   * @throws RunFailed if a check fails, or as {@link io.skewbench.runner.engines.Child} says
   */
  Samples measure(List<Variant> variants, Watch watch);

  /** Those among the options that it was given. */
  Secrets secrets();

  /** The user's engine settings, secrets and all. */
  default Map<String, String> settings() {
    return Map.of();
  }

  default List<String> jvmArgs() {
    return List.of();
  }

  /** Whether one JVM measures many variants, so that they are best asked for together. */
  default boolean sharesForks() {
    return true;
  }

  /** The variant's name in JMH's files. */
  default BenchmarkId id(Variant variant) {
    SuiteSpec suite =
        suites().stream()
            .filter(each -> each.name().equals(variant.suite()))
            .findFirst()
            .orElseThrow();
    return RunResults.id(measuring().profile(), suite, variant);
  }

  /** How long one repeat of the variant may take before a gate takes it to have hung. */
  default Duration patience(Variant variant) {
    return Duration.ofMinutes(30);
  }

  @Override
  default void close() {}
}
