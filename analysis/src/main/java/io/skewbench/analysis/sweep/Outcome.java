package io.skewbench.analysis.sweep;

/** What an interval says about a variant. */
public enum Outcome {
  BETTER,
  WORSE,
  /** The interval holds 1 and is narrow enough to rule out any change that matters. */
  SAME,
  INCONCLUSIVE
}
