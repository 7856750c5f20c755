package io.skewbench.verdict.race;

import java.util.OptionalDouble;

/** Where candidates of type {@code C} run. */
public interface Track<C> {
  /**
   * Times one run in milliseconds. Empty if it failed, was wrong or passed the limit; the candidate
   * is then out.
   */
  OptionalDouble time(C candidate, double limitMillis);

  /** Whether runs that take this long still fit in the budget. */
  boolean affords(double millis);
}
