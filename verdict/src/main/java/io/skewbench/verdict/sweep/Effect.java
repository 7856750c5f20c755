package io.skewbench.verdict.sweep;

import java.util.Locale;

/**
 * A variant's value over the baseline's. The interval is simultaneous for its suite and metric.
 *
 * @param low NaN, like {@code high}, when there are too few forks for an interval
 */
public record Effect(double ratio, double low, double high, Outcome outcome) {
  /** The widest change that "no difference" may hide. */
  private static final double NEGLIGIBLE = 0.10;

  /** A count has no noise, so any change in it is sure; one this small still wins nothing. */
  private static final double TRIVIAL = 0.01;

  static Effect of(double ratio, double low, double high, boolean higherIsBetter) {
    Outcome outcome;
    if ((low > 1 || high < 1) && margin(low, high) > TRIVIAL) {
      outcome = (low > 1) == higherIsBetter ? Outcome.BETTER : Outcome.WORSE;
    } else {
      outcome = margin(low, high) <= NEGLIGIBLE ? Outcome.SAME : Outcome.INCONCLUSIVE;
    }
    return new Effect(ratio, low, high, outcome);
  }

  /** How far the interval reaches from the ratio, as a fraction of it. */
  public double reach() {
    return high / ratio - 1;
  }

  /** Such as {@code 0.69x [0.64, 0.74]}. */
  public String figures() {
    return Double.isNaN(low)
        ? String.format(Locale.ROOT, "%.2fx", ratio)
        : String.format(Locale.ROOT, "%.2fx [%.2f, %.2f]", ratio, low, high);
  }

  /** Whether it is proved to differ from the baseline. */
  public boolean sure() {
    return outcome == Outcome.BETTER || outcome == Outcome.WORSE;
  }

  /** Whether the value may be lower by enough to matter, though that is not proved. */
  boolean mayHideFall() {
    return outcome == Outcome.INCONCLUSIVE && !(low >= 1 - NEGLIGIBLE);
  }

  /** How far from no change the interval reaches, as a fraction. */
  public double margin() {
    return margin(low, high);
  }

  private static double margin(double low, double high) {
    return Math.max(high - 1, 1 - low);
  }
}
