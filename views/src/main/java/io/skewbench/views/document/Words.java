package io.skewbench.views.document;

import static java.util.stream.Collectors.joining;

import io.skewbench.core.metrics.Unit;
import java.io.File;
import java.util.Locale;
import java.util.Map;

/** Small pieces of English that several pages need. */
public final class Words {
  private Words() {}

  public static String capital(String text) {
    return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }

  public static String count(long number, String noun) {
    return Unit.COUNT.format((double) number) + " " + noun + (number == 1 ? "" : "s");
  }

  public static String direction(boolean higherIsBetter) {
    return (higherIsBetter ? "higher" : "lower") + " is better";
  }

  /** Four digits, or all those before the point. */
  public static String number(double value) {
    if (!Double.isFinite(value)) {
      return "–";
    }
    return Math.abs(value) >= 1000 || value == 0
        ? Unit.COUNT.format(value)
        : String.format(Locale.ROOT, "%.4g", value);
  }

  /** A path's last name, since a page is sent to people who should not learn the rest. */
  public static String fileName(String path) {
    return path.substring(path.lastIndexOf(File.separatorChar) + 1);
  }

  /** Such as {@code java 17.0.15, spark 4.3.0}. */
  public static String versions(Map<String, String> versions) {
    return versions.entrySet().stream()
        .map(version -> version.getKey() + " " + version.getValue())
        .collect(joining(", "));
  }

  /** Such as {@code writer=bypass keys=uniform:100}. */
  public static String pairs(Map<String, String> params) {
    return params.entrySet().stream().map(Object::toString).collect(joining(" "));
  }
}
