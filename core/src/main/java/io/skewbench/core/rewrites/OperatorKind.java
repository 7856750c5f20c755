package io.skewbench.core.rewrites;

/** The operators that bring all rows of a key together, and that a rewrite can change. */
public enum OperatorKind {
  JOIN,
  WINDOW,
  AGGREGATE,
  REPARTITION
}
