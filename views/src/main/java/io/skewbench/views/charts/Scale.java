package io.skewbench.views.charts;

import io.skewbench.core.metrics.Unit;
import java.util.List;
import java.util.Map;

/**
 * An axis from zero.
 *
 * @param unit the multiple in which it is labelled, such as {@code MiB}
 * @param per how many of the values' own unit make one of those
 * @param max the largest value that it must hold, in the values' own unit
 */
public record Scale(String unit, double per, double max) {
  private static final Map<String, Double> TIMES =
      Map.of("ns", 1e-6, "us", 1e-3, "ms", 1.0, "s", 1e3, "min", 60e3);
  private static final List<String> SIZES = List.of("B", "KiB", "MiB", "GiB", "TiB");

  public static Scale of(Unit unit, double max) {
    return switch (unit) {
      case MILLIS ->
          TIMES.entrySet().stream()
              .filter(multiple -> max >= 2 * multiple.getValue())
              .max(Map.Entry.comparingByValue())
              .map(multiple -> new Scale(multiple.getKey(), multiple.getValue(), max))
              .orElse(new Scale("ms", 1, max));
      case BYTES -> {
        int power =
            (int) Math.min(SIZES.size() - 1, Math.log(Math.max(1, max / 2)) / Math.log(1024));
        yield new Scale(SIZES.get(power), Math.pow(1024, power), max);
      }
      case COUNT -> new Scale("", 1, max);
      case RATIO -> new Scale("x", 1, max);
      case PER_SECOND -> new Scale("/s", 1, max);
    };
  }
}
