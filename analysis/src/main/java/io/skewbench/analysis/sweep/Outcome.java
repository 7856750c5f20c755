package io.skewbench.analysis.sweep;

/** What an interval says about a variant. */
public enum Outcome {
  BETTER,
  WORSE,
  /** The interval rules out any change that matters. */
  SAME,
  INCONCLUSIVE
}
