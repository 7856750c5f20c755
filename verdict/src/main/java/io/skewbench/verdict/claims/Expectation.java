package io.skewbench.verdict.claims;

/**
 * One measurement against the range that a claim gives it.
 *
 * @param premise whether the claim takes this for granted, and says nothing where it is false
 */
public record Expectation(
    Measurement measurement, String expected, boolean premise, Standing verdict) {

  public Expectation asPremise() {
    return new Expectation(measurement, expected, true, verdict);
  }

  /** The measurement beside what was expected of it. */
  public String sentence() {
    return measurement.what()
        + ": "
        + measurement.figures()
        + (premise ? "; assumed " : "; claimed ")
        + expected
        + (verdict == Standing.HOLDS ? "" : verdict == Standing.UNDECIDED ? " (unsure)" : " (no)");
  }
}
