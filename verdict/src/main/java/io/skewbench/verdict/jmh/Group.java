package io.skewbench.verdict.jmh;

import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The methods of a {@code @Group}, which JMH reports as secondary results. A file does not mark
 * them, so they are told from {@code @AuxCounters} by how they make up the group's score.
 */
public final class Group {
  private static final int MOST_CANDIDATES = 12;
  private static final double ROUNDING = 1e-6;
  private static final double MOST_ERROR = 0.05;

  private Group() {}

  /** The members' names among the secondary results; none if the benchmark is no group. */
  public static List<String> members(JmhResult result) {
    if (result.threads() < 2) {
      return List.of();
    }
    JmhMetric whole = result.primaryMetric();
    Map<String, Double> scores = new TreeMap<>();
    result
        .secondaryByName()
        .forEach(
            (name, metric) -> {
              if (name.chars().allMatch(Character::isJavaIdentifierPart)
                  && metric.scoreUnit().equals(whole.scoreUnit())) {
                scores.put(name, metric.score());
              }
            });
    List<String> names = List.copyOf(scores.keySet());
    if (names.size() < 2) {
      return List.of();
    } else if (result.mode() != JmhMode.THROUGHPUT) {
      // A time is the mean over all threads, so some member is at least as fast as the group.
      return Collections.min(scores.values()) <= whole.score() * (1 + ROUNDING) ? names : List.of();
    }
    return names.size() > MOST_CANDIDATES
        ? names
        : summingTo(whole.score(), scores, result.threads());
  }

  /** The fewest, each with a thread of its own, whose throughputs add up to the group's. */
  private static List<String> summingTo(double total, Map<String, Double> scores, int threads) {
    List<String> names = List.copyOf(scores.keySet());
    ToDoubleFunction<List<String>> error =
        chosen ->
            Math.max(
                ROUNDING, Math.abs(chosen.stream().mapToDouble(scores::get).sum() / total - 1));
    return IntStream.range(0, 1 << names.size())
        .filter(mask -> Integer.bitCount(mask) >= 2 && Integer.bitCount(mask) <= threads)
        .mapToObj(mask -> BitSet.valueOf(new long[] {mask}).stream().mapToObj(names::get).toList())
        .filter(chosen -> error.applyAsDouble(chosen) < MOST_ERROR)
        .min(Comparator.comparingDouble(error).thenComparingInt(List::size))
        .orElse(List.of());
  }
}
