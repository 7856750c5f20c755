package io.skewbench.verdict.compare;

/**
 * One metric of one benchmark, HEAD against BASE.
 *
 * @param metric a secondary metric's name, or {@link #PRIMARY}
 * @param unit of {@code base} and {@code head}; BASE's, where the files differ
 * @param base the typical fork's value; NaN, like {@code head}, where that side has none
 * @param ratio above 1 is worse, in every mode; infinite or 0 when one side is zero, and NaN when
 *     there is nothing to compare
 * @param low with {@code high}, the interval that the verdict rests on; NaN for an event log's
 *     counts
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

  public Change with(Verdict other) {
    return new Change(
        metric, other, unit, base, head, baseForks, headForks, ratio, low, high, forksToSettle);
  }
}
