package io.skewbench.verdict.sweep;

import io.skewbench.core.metrics.MetricSpec;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;

/**
 * From how much skew a variant pays.
 *
 * @param byShare the same variant in scenarios that differ only in the hottest key's share of the
 *     rows
 */
public record BreakEven(NavigableMap<Double, SuiteVerdict.Row> byShare) {
  /** The least share from which it surely gains, at that and at every larger one that was tried. */
  public Optional<Double> on(MetricSpec metric) {
    return byShare.descendingMap().entrySet().stream()
        .takeWhile(point -> point.getValue().improves(metric))
        .map(Map.Entry::getKey)
        .min(Comparator.naturalOrder());
  }
}
