package io.skewbench.core.metrics;

import io.skewbench.core.Refusal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a quantity is stored in JMH's files and shown to people. */
public enum Unit {
  MILLIS("ms"),
  BYTES("B"),
  COUNT("#"),
  RATIO("x"),
  PER_SECOND("1/s");

  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,15})([kmgt]?)b?", Pattern.CASE_INSENSITIVE);
  private static final String PREFIXES = "kmgt";

  private final String symbol;

  Unit(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }

  /** About three digits, in the handiest multiple. Sizes are binary, as in Spark's settings. */
  public String format(double value) {
    return switch (this) {
      case MILLIS -> duration(value);
      case BYTES -> size(value);
      case COUNT ->
          value != Math.rint(value) && Math.abs(value) < 100
              ? digits(value)
              : String.format(Locale.ROOT, "%,.0f", value);
      case RATIO -> digits(value) + "x";
      case PER_SECOND -> String.format(Locale.ROOT, "%,.0f/s", value);
    };
  }

  /** Reads a size as Spark writes it: {@code 4096}, {@code 32k}, {@code 20MB}. */
  public static long parseBytes(String text) {
    Matcher size = SIZE.matcher(text.strip());
    if (size.matches()) {
      String prefix = size.group(2).toLowerCase(Locale.ROOT);
      int shift = prefix.isEmpty() ? 0 : 10 * (PREFIXES.indexOf(prefix) + 1);
      long number = Long.parseLong(size.group(1));
      if (number <= Long.MAX_VALUE >> shift) {
        return number << shift;
      }
    }
    throw new Refusal("'" + text + "' is not a size; write one like 32k, 20m or 1g");
  }

  /** A size as a Spark setting, rounded down to whole units that lose less than a quarter. */
  public static String sizeSetting(long bytes) {
    for (int prefix = PREFIXES.length(); prefix > 0; prefix--) {
      long whole = bytes >> (10 * prefix);
      if (whole >= 4 || (whole > 0 && whole << (10 * prefix) == bytes)) {
        return whole + PREFIXES.substring(prefix - 1, prefix);
      }
    }
    return bytes + "b";
  }

  private static String duration(double millis) {
    if (millis == 0 || (millis >= 1 && millis < 1000)) {
      return digits(millis) + " ms";
    } else if (millis >= 1000) {
      return millis < 120_000 ? digits(millis / 1000) + " s" : digits(millis / 60_000) + " min";
    }
    return millis >= 1e-3 ? digits(millis * 1e3) + " us" : digits(millis * 1e6) + " ns";
  }

  private static String size(double bytes) {
    int prefix = 0;
    double scaled = bytes;
    while (scaled >= 1024 && prefix < PREFIXES.length()) {
      scaled /= 1024;
      prefix++;
    }
    return prefix == 0
        ? Math.round(bytes) + " B"
        : digits(scaled) + " " + "KMGT".charAt(prefix - 1) + "iB";
  }

  private static String digits(double value) {
    int decimals = value == 0 || value >= 100 ? 0 : value >= 10 ? 1 : 2;
    return String.format(Locale.ROOT, "%." + decimals + "f", value);
  }
}
