package io.skewbench.runner.compare;

import io.skewbench.verdict.compare.Comparer;
import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.verdict.jmh.Results;
import java.nio.file.Path;

/** Judges two finished results. */
public final class Compare {
  private Compare() {}

  /** Each side is a JMH result file or a run directory; bad input is a {@link Refusal}. */
  public static Comparison of(Path base, Path head, Policy policy) {
    return Comparer.compare(Results.read(base), Results.read(head), policy);
  }
}
