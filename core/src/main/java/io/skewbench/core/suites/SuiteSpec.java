package io.skewbench.core.suites;

import io.skewbench.core.metrics.Metric;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A suite as the command line knows it, without loading its engine.
 *
 * @param benchmark JMH's name for it
 * @param shown the metrics in its summary, beside the deciding one and wall time
 * @param warmups the untimed runs of a variant that has a JVM to itself, if the run recorded them
 * @param micro whether JMH times it in a loop, with a JVM for each variant
 * @param listed false for a suite that serves another command and is not swept by name
 */
public record SuiteSpec(
    String name,
    String question,
    String benchmark,
    Metric deciding,
    List<Metric> shown,
    @Nullable Integer warmups,
    boolean micro,
    boolean listed,
    List<ParamSpec> params) {

  /** The values that a variant shares with all that it may be compared with. */
  public Map<String, String> scenario(Variant variant) {
    Map<String, String> scenario = new LinkedHashMap<>();
    params.stream()
        .filter(param -> !param.treatment())
        .forEach(param -> scenario.put(param.name(), variant.param(param.name())));
    return scenario;
  }

  public boolean isBaseline(Variant variant) {
    return params.stream()
        .filter(ParamSpec::treatment)
        .allMatch(param -> variant.param(param.name()).equals(param.baseline()));
  }
}
