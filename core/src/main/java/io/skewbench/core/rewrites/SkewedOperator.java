package io.skewbench.core.rewrites;

import java.util.List;

/**
 * An operator that a run showed to be skewed.
 *
 * @param statement the one that ran it, from 1; its text may be in a view that this one reads
 * @param keys the bare names of its key columns, as far as they are known
 */
public record SkewedOperator(int statement, OperatorKind kind, List<String> keys) {}
