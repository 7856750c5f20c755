package io.skewbench.core.runs;

import io.skewbench.core.forks.Spread;
import io.skewbench.core.metrics.Metric;
import io.skewbench.core.stages.Distribution;
import io.skewbench.core.stages.Trace;
import io.skewbench.core.suites.Variant;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * All that was measured of one variant.
 *
 * @param conf the engine settings that make this variant what it is; none for a rewrite
 * @param samples for each metric, forks by rounds; fork i of a scenario's variants is one block
 * @param checks what was proved, in sentences
 * @param notes what explains the result
 * @param taskMillis the focus stage's task times over all rounds
 * @param taskReadBytes the focus stage's reads over all rounds
 * @param typical the round with the median wall time
 * @param spread from the same round
 */
public record VariantRun(
    Variant variant,
    Map<String, String> conf,
    Map<Metric, List<List<Double>>> samples,
    List<String> checks,
    List<String> notes,
    @Nullable Distribution taskMillis,
    @Nullable Distribution taskReadBytes,
    @Nullable Round typical,
    @Nullable Spread spread) {

  /** One timed job's tasks. */
  public record Round(double wallMillis, Trace trace) {}

  public List<List<Double>> forks(Metric metric) {
    return samples.getOrDefault(metric, List.of());
  }

  /** The median over all rounds of all forks, if the metric was measured. */
  public OptionalDouble median(Metric metric) {
    double[] sorted =
        forks(metric).stream().flatMap(List::stream).mapToDouble(value -> value).sorted().toArray();
    return sorted.length == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of((sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2);
  }
}
