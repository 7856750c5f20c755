package io.skewbench.verdict.compare;

/**
 * One judgement of a benchmark.
 *
 * @param share the part of the benchmark's false-alarm allowance that this judgement may spend
 * @param paired whether fork i of BASE ran next to fork i of HEAD
 */
public record Look(double share, boolean paired) {
  /** The only judgement of two separate runs. */
  public static final Look ONLY = new Look(1, false);
}
