package io.skewbench.core.runs;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.skewbench.core.forks.Spread;
import io.skewbench.core.metrics.MetricSpec;
import io.skewbench.core.stages.Distribution;
import io.skewbench.core.stages.Trace;
import io.skewbench.core.suites.Variant;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that was measured of one variant.
 *
 * @param conf the engine settings that make this variant what it is; none for a rewrite
 * @param measured for each metric's id, forks by rounds; fork i of a scenario's variants is one
 *     block
 * @param checks what was proved, in sentences
 * @param notes what explains the result
 * @param taskMillis the focus stage's task times over all rounds
 * @param taskReadBytes the focus stage's reads over all rounds
 * @param typical the round nearest to the medians; in early runs, the one with the median wall time
 * @param spread from the same round
 */
public record VariantRun(
    Variant variant,
    Map<String, String> conf,
    @JsonProperty("samples") SortedMap<String, List<List<Double>>> measured,
    List<String> checks,
    List<String> notes,
    @Nullable Distribution taskMillis,
    @Nullable Distribution taskReadBytes,
    @Nullable Round typical,
    @Nullable Spread spread) {

  public VariantRun(
      Variant variant,
      Map<String, String> conf,
      Map<? extends MetricSpec, List<List<Double>>> samples,
      List<String> checks,
      List<String> notes,
      @Nullable Distribution taskMillis,
      @Nullable Distribution taskReadBytes,
      @Nullable Round typical,
      @Nullable Spread spread) {
    this(
        variant,
        conf,
        new TreeMap<String, List<List<Double>>>(),
        checks,
        notes,
        taskMillis,
        taskReadBytes,
        typical,
        spread);
    samples.forEach((metric, forks) -> measured.put(metric.id(), forks));
  }

  /** One timed job's tasks. */
  public record Round(double wallMillis, Trace trace) {}

  public List<List<Double>> forks(MetricSpec metric) {
    return measured.getOrDefault(metric.id(), List.of());
  }

  /** The median over all rounds of all forks, if the metric was measured. */
  public OptionalDouble median(MetricSpec metric) {
    double[] sorted =
        forks(metric).stream().flatMap(List::stream).mapToDouble(value -> value).sorted().toArray();
    return sorted.length == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of((sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2);
  }
}
