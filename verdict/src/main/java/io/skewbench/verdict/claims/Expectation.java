package io.skewbench.verdict.claims;

import org.jspecify.annotations.Nullable;

/**
 * One measurement against the range that a claim gives it.
 *
 * @param least null if the claim sets no lower limit, as is {@code most} without an upper one
 * @param premise whether the claim takes this for granted, and says nothing where it is false
 */
public record Expectation(
    Observation measurement,
    String expected,
    @Nullable Double least,
    @Nullable Double most,
    boolean premise,
    Standing verdict) {

  public Expectation asPremise() {
    return new Expectation(measurement, expected, least, most, true, verdict);
  }
}
