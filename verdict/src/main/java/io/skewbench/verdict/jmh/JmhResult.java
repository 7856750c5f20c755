package io.skewbench.verdict.jmh;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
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
    @JsonSetter(contentNulls = Nulls.FAIL) Map<String, JmhMetric> secondaryMetrics) {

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
        secondary);
  }

  public BenchmarkId id() {
    return new BenchmarkId(benchmark, mode, params, threads);
  }

  /** The secondary metrics under today's names: older releases put a middle dot before them. */
  public Map<String, JmhMetric> secondaryByName() {
    Map<String, JmhMetric> named = new TreeMap<>();
    secondaryMetrics.forEach((name, metric) -> named.put(plainName(name), metric));
    return named;
  }

  /** The dot reads as U+FFFD where JMH wrote it in a Windows code page. */
  public static String plainName(String secondary) {
    return secondary.substring(Math.max(secondary.indexOf('·'), secondary.indexOf('\uFFFD')) + 1);
  }

  /** This result with the forks of another run of the same benchmark added. */
  public JmhResult plus(JmhResult more) {
    Map<String, JmhMetric> secondary = new TreeMap<>(secondaryMetrics);
    more.secondaryMetrics.forEach((name, metric) -> secondary.merge(name, metric, JmhMetric::plus));
    return new JmhResult(
        jmhVersion,
        benchmark,
        mode,
        threads,
        forks + more.forks,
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
        primaryMetric.plus(more.primaryMetric),
        secondary);
  }

  /**
   * This result without the machine's paths, and without the secrets in its flags and parameters.
   */
  public JmhResult redacted() {
    Secrets secrets = new Secrets(Map.of());
    return new JmhResult(
        jmhVersion,
        benchmark,
        mode,
        threads,
        forks,
        jvm == null ? null : "java",
        jvmArgs == null
            ? null
            : jvmArgs.stream()
                .filter(flag -> !flag.startsWith("-Djava.io.tmpdir="))
                .map(secrets::redactArgument)
                .toList(),
        jdkVersion,
        vmName,
        vmVersion,
        warmupIterations,
        warmupTime,
        warmupBatchSize,
        measurementIterations,
        measurementTime,
        measurementBatchSize,
        id().shownParams(),
        primaryMetric,
        secondaryMetrics);
  }
}
