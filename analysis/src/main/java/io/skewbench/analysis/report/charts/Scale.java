package io.skewbench.analysis.report.charts;

import io.skewbench.model.metrics.Unit;
import java.util.List;

/**
 * An axis from zero.
 *
 * @param unit the multiple in which it is labelled, such as {@code MiB}
 * @param per how many of the values' own unit make one of those
 * @param max the largest value that it must hold, in the values' own unit
 */
public record Scale(String unit, double per, double max) {
  private static final List<String> SIZES = List.of("B", "KiB", "MiB", "GiB", "TiB");

  public static Scale of(Unit unit, double max) {
    return switch (unit) {
      case MILLIS ->
          max >= 300_000
              ? new Scale("min", 60_000, max)
              : max >= 2000 ? new Scale("s", 1000, max) : new Scale("ms", 1, max);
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
