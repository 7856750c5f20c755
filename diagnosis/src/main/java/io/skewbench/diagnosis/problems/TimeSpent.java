package io.skewbench.diagnosis.problems;

import io.skewbench.core.stages.Where;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where an application's time went. Its three times add up to the application's.
 *
 * @param stageMillis while any stage ran
 * @param driverMillis within a statement or job, but with no stage running
 * @param idleMillis outside any statement or job, start-up included
 * @param statements those that ran stages, the longest first; they may overlap
 */
public record TimeSpent(
    long stageMillis, long driverMillis, long idleMillis, List<Share> statements) {

  /** The time of a statement or an RDD job. */
  public record Share(Where where, long millis) {}

  /** A stretch of time. */
  record Span(long from, long to) {
    /** The time that any of them covers. */
    static long covered(Stream<Span> spans) {
      long covered = 0;
      long until = Long.MIN_VALUE;
      for (Span span : spans.sorted(Comparator.comparingLong(Span::from)).toList()) {
        covered += Math.max(0, span.to - Math.max(until, span.from));
        until = Math.max(until, span.to);
      }
      return covered;
    }
  }
}
