package io.skewbench.verdict.compare;

import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/** Converts between JMH's units, which are a time over operations or the reverse. */
public final class Units {
  private static final Map<String, Double> NANOS =
      Map.of(
          "ns", 1.0, "us", 1e3, "\u00b5s", 1e3, "\u03bcs", 1e3, "ms", 1e6, "s", 1e9, "sec", 1e9,
          "min", 60e9, "hr", 3600e9, "day", 86400e9);

  private Units() {}

  /** What to multiply by; empty if the two measure different things. */
  public static OptionalDouble factor(String from, String to) {
    String[] source = from.toLowerCase(Locale.ROOT).split("/", -1);
    String[] target = to.toLowerCase(Locale.ROOT).split("/", -1);
    if (source.length != target.length) {
      return OptionalDouble.empty();
    }
    double factor = 1;
    for (int part = 0; part < source.length; part++) {
      Double sourceNanos = NANOS.get(source[part]);
      Double targetNanos = NANOS.get(target[part]);
      if (sourceNanos != null && targetNanos != null) {
        factor *= part == 0 ? sourceNanos / targetNanos : targetNanos / sourceNanos;
      } else if (!source[part].equals(target[part])) {
        return OptionalDouble.empty();
      }
    }
    return OptionalDouble.of(factor);
  }
}
