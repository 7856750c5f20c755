package io.skewbench.diagnosis.aqe;

import static io.skewbench.core.metrics.Unit.BYTES;
import static io.skewbench.core.metrics.Unit.RATIO;

import io.skewbench.diagnosis.aqe.Explanation.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Which of a {@link SkewRule}'s three tests a partition fails, and values that it would pass. */
final class SizeLimits {
  /** Mappers round each block's size up to a power of this. */
  private static final double ROUNDING = 1.1;

  /** Spark joins neighbouring pieces that together stay under this multiple of the target. */
  static final double MERGED = 1.2;

  private SizeLimits() {}

  /** Advised values leave room for the rounding, and for the next run's data. */
  static List<Cause> failures(SkewRule rule, long largest, long median) {
    List<Cause> causes = new ArrayList<>();
    String size = BYTES.format((double) largest);
    double ratio = (double) largest / Math.max(1, median);
    if (ratio < MERGED * MERGED) {
      return List.of(
          new Cause(
              Reason.UNDER_FACTOR,
              "The largest partition, %s, is close to the median of %s: there is nothing to split."
                  .formatted(size, BYTES.format((double) median))));
    }
    if (largest <= rule.thresholdBytes()) {
      causes.add(
          new Cause(
              Reason.UNDER_THRESHOLD,
              "The largest partition, %s, is under the threshold of %s."
                  .formatted(size, BYTES.format((double) rule.thresholdBytes())),
              Map.of(SkewRule.THRESHOLD, SkewRule.sizeBelow(largest / 2))));
    }
    if (ratio <= rule.factor() * ROUNDING) {
      double factor = ratio >= 2.5 ? Math.floor(ratio / 1.25) : MERGED;
      causes.add(
          new Cause(
              Reason.UNDER_FACTOR,
              "The largest partition is %s the median of %s, which does not clear the factor of %s."
                  .formatted(
                      RATIO.format(ratio), BYTES.format((double) median), plain(rule.factor())),
              Map.of(SkewRule.FACTOR, plain(factor))));
    }
    if (largest < 2 * rule.advisoryBytes()) {
      causes.add(
          new Cause(
              Reason.UNDER_ADVISORY_SIZE,
              "Pieces are cut to the advisory size of %s, and %s does not fill two."
                  .formatted(BYTES.format((double) rule.advisoryBytes()), size),
              Map.of(SkewRule.ADVISORY, SkewRule.advisoryToSplit(largest))));
    }
    return causes;
  }

  private static String plain(double number) {
    return number == Math.rint(number) ? Long.toString((long) number) : Double.toString(number);
  }
}
