package io.skewbench.verdict.sweep;

/** What an interval says about a variant. */
public enum Outcome {
  BETTER,
  WORSE,
  /** The interval rules out any change that matters. */
  SAME,
  INCONCLUSIVE
}
