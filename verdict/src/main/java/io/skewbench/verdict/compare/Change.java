package io.skewbench.verdict.compare;

import java.util.Locale;

/**
 * One metric of one benchmark, HEAD against BASE.
 *
 * @param metric a secondary metric's name, or {@link #PRIMARY}
 * @param unit of {@code base} and {@code head}; BASE's, where the files differ
 * @param base the typical fork's value; NaN, like {@code head}, where that side has none
 * @param ratio above 1 is worse, in every mode; infinite or 0 when one side is zero, and NaN when
 *     there is nothing to compare
 * @param low with {@code high}, the interval that the verdict rests on
 * @param forksToSettle about how many forks a side would decide it; 0 unless inconclusive
 */
public record Change(
    String metric,
    Verdict verdict,
    String unit,
    double base,
    double head,
    int baseForks,
    int headForks,
    double ratio,
    double low,
    double high,
    int forksToSettle) {
  public static final String PRIMARY = "score";

  /** Such as {@code 1.12x [1.05, 1.19]}; empty without a ratio. */
  public String figures() {
    if (Double.isNaN(ratio)) {
      return "";
    } else if (ratio == 0 || Double.isInfinite(ratio)) {
      return head == 0 ? "to zero" : "from zero";
    }
    return String.format(Locale.ROOT, "%.2fx [%.2f, %.2f]", ratio, low, high);
  }
}
