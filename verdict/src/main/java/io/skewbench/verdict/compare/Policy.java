package io.skewbench.verdict.compare;

import io.skewbench.verdict.jmh.BenchmarkId;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a comparison fails on.
 *
 * @param threshold the smallest change worth failing on, as a fraction
 * @param detect the smallest slowdown that {@code unchanged} must rule out, as a fraction
 * @param strict whether an inconclusive benchmark fails
 * @param metrics the secondary metrics to judge beside those that are gated by default
 * @param excluded benchmarks to leave out, found anywhere in {@link BenchmarkId#toString}
 */
public record Policy(
    double threshold,
    double detect,
    boolean strict,
    List<GatedMetric> metrics,
    List<Pattern> excluded) {
  public static final Policy DEFAULT = new Policy(0.03, 0.10, false, List.of(), List.of());

  /**
   * A secondary metric to judge.
   *
   * @param higherIsBetter null to go by the metric's name and unit
   */
  public record GatedMetric(String name, @Nullable Boolean higherIsBetter) {}

  public boolean excludes(BenchmarkId id) {
    return excludes(id.toString());
  }

  /** For a part of a benchmark, named as in {@code a.B.group (thrpt, 2 threads): member}. */
  public boolean excludes(String name) {
    return excluded.stream().anyMatch(pattern -> pattern.matcher(name).find());
  }

  public boolean failsOn(Verdict verdict) {
    return verdict == Verdict.REGRESSION
        || verdict == Verdict.MISSING
        || (strict && verdict == Verdict.INCONCLUSIVE);
  }
}
