package io.skewbench.core.rewrites;

/** Why an operator is left as it is. */
public enum Hindrance {
  /** The statement has no operator of this kind in a form that a rewrite starts from. */
  NO_KNOWN_FORM,
  /** No key is hot at the operator's input. */
  NO_HOT_KEY,
  /** Its input cannot be run apart from the query around it, as in a correlated subquery. */
  NOT_SEPARABLE,
  /** Its input would be read twice, and might not give the same rows twice. */
  NOT_REPEATABLE,
  /** The text to change is inside a variable's value. */
  INSIDE_VARIABLE,
  /** A type has no literal, or compares in a way that the rewrite might not keep. */
  KEY_TYPE,
  /** A full outer join has too many rows of the hot keys on both sides to broadcast either. */
  HOT_ON_BOTH_SIDES,
  /** The hot keys are on the side that a semi or anti join only looks up. */
  HOT_LOOKUP,
  /** The hot rows are too much alike to be told apart by a hash or by their order. */
  ROWS_ALIKE,
  /** A window function or frame needs neighbouring rows, or cannot be put together from parts. */
  WINDOW_FUNCTION,
  /** The answer holds a hot group's whole list. */
  WHOLE_LIST,
  /** Something may rely on each key's rows being in one task. */
  RELIES_ON_PLACEMENT,
  /** The query around the operator has a form that the rewrite cannot keep. */
  QUERY_FORM
}
