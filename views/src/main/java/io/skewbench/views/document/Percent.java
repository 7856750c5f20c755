package io.skewbench.views.document;

import io.skewbench.core.metrics.Unit;
import java.util.Locale;

/** A ratio as people say it: {@code 77% shorter (73% to 81%)}. */
public enum Percent {
  TIME("shorter", "longer", "long"),
  SIZE("smaller", "larger", "large"),
  COUNT("fewer", "more", "many"),
  LEVEL("lower", "higher", "high");

  /** What the figures in brackets mean, wherever a sweep's are shown. */
  public static final String RANGES =
      "The ranges allow for noise: at most 1 run in 20 shows a difference that is not there.";

  /** From here on, "4 times as long" is plainer than "300% longer". */
  private static final double TIMES = 3;

  private final String less;
  private final String more;
  private final String much;

  Percent(String less, String more, String much) {
    this.less = less;
    this.more = more;
    this.much = much;
  }

  public static Percent in(Unit unit) {
    return switch (unit) {
      case MILLIS -> TIME;
      case BYTES -> SIZE;
      case COUNT -> COUNT;
      case RATIO, PER_SECOND -> LEVEL;
    };
  }

  public String of(double ratio) {
    return ratio == 1
        ? "the same"
        : amount(ratio) + (ratio >= TIMES ? " as " + much : " " + (ratio < 1 ? less : more));
  }

  /** With its range, unless that is unknown (NaN) or reads the same at both ends. */
  public String of(double ratio, double low, double high) {
    return Double.isNaN(low) || of(low).equals(of(high))
        ? of(ratio)
        : of(ratio) + " (" + range(low, high) + ")";
  }

  /** Such as {@code 73% to 81%}, or {@code 3% shorter to 11% longer}. */
  public String range(double low, double high) {
    if (high < 1) {
      return amount(high) + " to " + amount(low);
    }
    return low > 1 ? amount(low) + " to " + amount(high) : of(low) + " to " + of(high);
  }

  /** How far the ratio is from 1, with no direction. Only zero is 100% less. */
  public static String amount(double ratio) {
    if (ratio >= TIMES) {
      return String.format(Locale.ROOT, ratio < 10 ? "%.1f times" : "%,.0f times", ratio);
    }
    double percent = 100 * Math.abs(ratio - 1);
    return ratio > 0 && ratio < 0.01
        ? "over 99%"
        : String.format(Locale.ROOT, percent < 0.95 ? "%.1f%%" : "%.0f%%", percent);
  }
}
