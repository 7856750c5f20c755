package io.skewbench.verdict.history;

import static java.util.Objects.requireNonNull;

import io.skewbench.verdict.compare.Comparer;
import io.skewbench.verdict.jmh.BenchmarkId;
import io.skewbench.verdict.jmh.JmhResult;
import io.skewbench.verdict.jmh.Results;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Many results of one suite, oldest first, and the course of each benchmark through them.
 *
 * @param courses in the order in which the benchmarks first appear
 */
public record History(List<Results> runs, List<Course> courses) {
  /** The nominal chance that an unchanged history shows a change. */
  private static final double ALPHA = 0.01;

  /**
   * One benchmark. Runs are counted from 0.
   *
   * @param forks the usable ones of each run that has any, in the latest unit
   * @param spikes runs that stand apart from the ones on both sides, and so are no change
   * @param vanishedIn the first of the whole runs, up to the last, that have no score for it
   */
  public record Course(
      BenchmarkId id,
      String unit,
      SortedMap<Integer, double[]> forks,
      List<Step> steps,
      List<Integer> spikes,
      @Nullable Integer vanishedIn) {}

  /**
   * A change of level, from this run on.
   *
   * @param ratio above 1 is worse, in every mode
   * @param lasted whether at least two runs show each level; one run alone may be a spike
   */
  public record Step(int run, double before, double after, double ratio, boolean lasted) {}

  /** {@code threshold} is the smallest change worth naming, as a fraction. */
  public static History of(List<Results> runs, double threshold) {
    Map<BenchmarkId, SortedMap<Integer, JmhResult>> results = new LinkedHashMap<>();
    for (int run = 0; run < runs.size(); run++) {
      for (JmhResult result : runs.get(run).benchmarks()) {
        results.computeIfAbsent(result.id(), first -> new TreeMap<>()).put(run, result);
      }
    }
    double alpha = ALPHA / results.size();
    return new History(
        runs,
        results.values().stream().map(byRun -> course(runs, byRun, threshold, alpha)).toList());
  }

  private static Course course(
      List<Results> runs, SortedMap<Integer, JmhResult> results, double threshold, double alpha) {
    JmhResult latest = requireNonNull(results.get(results.lastKey()));
    String unit = latest.primaryMetric().scoreUnit();
    SortedMap<Integer, double[]> forks = new TreeMap<>();
    results.forEach((run, result) -> forks.put(run, Comparer.usableForks(result, unit)));
    forks.values().removeIf(usable -> usable.length == 0);
    Levels levels = new Levels(forks, threshold, alpha);
    Integer vanishedIn =
        IntStream.range(forks.isEmpty() ? results.firstKey() : forks.lastKey() + 1, runs.size())
            .filter(run -> runs.get(run).partial() == null)
            .boxed()
            .findFirst()
            .orElse(null);
    return new Course(
        latest.id(),
        unit,
        forks,
        levels.steps(latest.mode().higherIsBetter()),
        levels.spikes(),
        vanishedIn);
  }
}
