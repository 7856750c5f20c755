package io.skewbench.verdict.compare;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a comparison says of a benchmark or a metric, from the gravest down. */
public enum Verdict {
  REGRESSION,
  /** HEAD has no usable result: it was removed, threw or hung. */
  MISSING,
  /** Neither a regression nor its absence is shown. */
  INCONCLUSIVE,
  IMPROVEMENT,
  /** A slowdown of {@link Policy#detect} is ruled out. */
  UNCHANGED,
  NEW;

  @JsonValue
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
