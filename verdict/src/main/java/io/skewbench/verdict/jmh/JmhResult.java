package io.skewbench.verdict.jmh;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.skewbench.core.secrets.LocalPaths;
import io.skewbench.core.secrets.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a JMH result file, with JMH 1.37's fields in its order. Those that CSV, older
 * releases or kotlinx-benchmark leave out are null.
 *
 * @param forks as the file states it, which may be 0; the metrics know how many they hold
 * @param partial why the file lacks forks that were planned; JMH has no such field, and leaves it
 *     null
 */
public record JmhResult(
    @Nullable String jmhVersion,
    String benchmark,
    JmhMode mode,
    int threads,
    int forks,
    @Nullable String jvm,
    @JsonSetter(contentNulls = Nulls.FAIL) @Nullable List<String> jvmArgs,
    @Nullable String jdkVersion,
    @Nullable String vmName,
    @Nullable String vmVersion,
    @Nullable Integer warmupIterations,
    @Nullable String warmupTime,
    @Nullable Integer warmupBatchSize,
    @Nullable Integer measurementIterations,
    @Nullable String measurementTime,
    @Nullable Integer measurementBatchSize,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(contentNulls = Nulls.FAIL)
        Map<String, String> params,
    JmhMetric primaryMetric,
    @JsonSetter(contentNulls = Nulls.FAIL) Map<String, JmhMetric> secondaryMetrics,
    @Nullable String partial) {
  private static final String GC_TIME = "gc.time";

  public JmhResult {
    if (benchmark == null || mode == null || primaryMetric == null) {
      throw new IllegalArgumentException("an entry has no benchmark, mode or primaryMetric");
    }
    threads = Math.max(1, threads);
    params = Objects.requireNonNullElse(params, Map.of());
    secondaryMetrics = Objects.requireNonNullElse(secondaryMetrics, Map.of());
  }

  /** A result that says nothing of how it was run. */
  public static JmhResult of(BenchmarkId id, JmhMetric primary, Map<String, JmhMetric> secondary) {
    return new JmhResult(
        null,
        id.benchmark(),
        id.mode(),
        id.threads(),
        primary.iterations().size(),
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        id.params(),
        primary,
        secondary,
        null);
  }

  public BenchmarkId id() {
    return new BenchmarkId(benchmark, mode, params, threads);
  }

  /** The secondary metrics under today's names: older releases put a middle dot before them. */
  public Map<String, JmhMetric> secondaryByName() {
    Map<String, JmhMetric> named = new TreeMap<>();
    secondaryMetrics.forEach((name, metric) -> named.put(plainName(name), metric));
    JmhMetric collections = named.get("gc.count");
    if (collections != null) {
      // JMH leaves the time out of every iteration in which no collection ran.
      named.put(
          GC_TIME, named.getOrDefault(GC_TIME, JmhMetric.ofScore("ms", 0)).paddedLike(collections));
    }
    return named;
  }

  /** The dot reads as U+FFFD where JMH wrote it in a Windows code page. */
  public static String plainName(String secondary) {
    return secondary.substring(Math.max(secondary.indexOf('·'), secondary.indexOf('\uFFFD')) + 1);
  }

  /** This result with the forks of another run of the same benchmark added. */
  public JmhResult plus(JmhResult more) {
    Map<String, JmhMetric> secondary = secondaryByName();
    more.secondaryByName()
        .forEach((name, metric) -> secondary.merge(name, metric, JmhMetric::plus));
    return with(
        forks + more.forks,
        jvm,
        jvmArgs,
        params,
        primaryMetric.plus(more.primaryMetric),
        secondary,
        partial != null ? partial : more.partial);
  }

  /**
   * This result without the machine's paths, and without the secrets in its flags and parameters.
   */
  public JmhResult redacted() {
    List<String> flags =
        jvmArgs == null
            ? null
            : LocalPaths.hide(
                Secrets.NONE.redactCommand(
                    jvmArgs.stream()
                        .filter(flag -> !flag.startsWith("-Djava.io.tmpdir="))
                        .toList()));
    return with(
        forks,
        jvm == null ? null : "java",
        flags,
        id().shownParams(),
        primaryMetric,
        secondaryMetrics,
        partial);
  }

  JmhResult withPartial(@Nullable String reason) {
    return with(forks, jvm, jvmArgs, params, primaryMetric, secondaryMetrics, reason);
  }

  private JmhResult with(
      int forks,
      @Nullable String jvm,
      @Nullable List<String> jvmArgs,
      Map<String, String> params,
      JmhMetric primary,
      Map<String, JmhMetric> secondary,
      @Nullable String partial) {
    return new JmhResult(
        jmhVersion,
        benchmark,
        mode,
        threads,
        forks,
        jvm,
        jvmArgs,
        jdkVersion,
        vmName,
        vmVersion,
        warmupIterations,
        warmupTime,
        warmupBatchSize,
        measurementIterations,
        measurementTime,
        measurementBatchSize,
        params,
        primary,
        secondary,
        partial);
  }
}
