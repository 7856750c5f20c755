package io.skewbench.core.rewrites;

/** A skewed operator for which no safe rewrite is known. */
public record Declined(int statement, int line, OperatorKind operator, Hindrance why) {}
