package io.skewbench.core.suites;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import io.skewbench.core.metrics.Metric;
import io.skewbench.core.metrics.MetricSpec;
import io.skewbench.core.metrics.OwnMetric;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A suite as the command line knows it, without loading its engine.
 *
 * @param benchmark JMH's name for it
 * @param shownIds the metrics in its summary, beside the deciding one and wall time
 * @param ownMetrics null if it declares none
 * @param warmups the untimed runs of a variant that has a JVM to itself, if the run recorded them
 * @param micro whether JMH times it in a loop, with a JVM for each variant
 * @param mayFollow whether it may run in a JVM that another suite has used
 * @param listed false for the job of a tune, whose run is no sweep
 */
@JsonPropertyOrder({"name", "question", "benchmark", "deciding", "shown"})
public record SuiteSpec(
    String name,
    String question,
    String benchmark,
    @JsonProperty("deciding") String decidingId,
    @JsonProperty("shown") List<String> shownIds,
    @Nullable List<OwnMetric> ownMetrics,
    @Nullable Integer warmups,
    boolean micro,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean mayFollow,
    boolean listed,
    List<ParamSpec> params) {

  public SuiteSpec(
      String name,
      String question,
      String benchmark,
      MetricSpec deciding,
      List<MetricSpec> shown,
      @Nullable Integer warmups,
      boolean micro,
      boolean mayFollow,
      boolean listed,
      List<ParamSpec> params) {
    this(
        name,
        question,
        benchmark,
        deciding.id(),
        shown.stream().map(MetricSpec::id).toList(),
        ownAmong(deciding, shown),
        warmups,
        micro,
        mayFollow,
        listed,
        params);
  }

  private static @Nullable List<OwnMetric> ownAmong(MetricSpec deciding, List<MetricSpec> shown) {
    List<OwnMetric> own =
        Stream.concat(Stream.of(deciding), shown.stream())
            .filter(OwnMetric.class::isInstance)
            .map(OwnMetric.class::cast)
            .distinct()
            .toList();
    return own.isEmpty() ? null : own;
  }

  /** All that it may measure. A later release's run may hold more, which this one passes over. */
  public List<MetricSpec> metrics() {
    return Stream.<MetricSpec>concat(
            Stream.ofNullable(ownMetrics).flatMap(List::stream), Stream.of(Metric.values()))
        .toList();
  }

  /** The metric whose verdict stands beside wall time's. */
  public MetricSpec deciding() {
    return metric(decidingId).orElse(Metric.WALL_TIME);
  }

  public List<MetricSpec> shown() {
    return shownIds.stream().flatMap(id -> metric(id).stream()).toList();
  }

  private Optional<MetricSpec> metric(String id) {
    return metrics().stream().filter(metric -> metric.id().equals(id)).findFirst();
  }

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
