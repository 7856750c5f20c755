package io.skewbench.verdict.compare;

import io.skewbench.verdict.jmh.BenchmarkId;
import java.util.List;

/** What a reader must know before blaming the code. It fails nothing. */
public sealed interface Caveat {
  /** A part of the set-up, such as the JDK or a setting, with each side's values. */
  record Differs(String what, List<String> base, List<String> head) implements Caveat {}

  record FlagsDiffer(List<String> onlyBase, List<String> onlyHead) implements Caveat {}

  /** So many of the compared benchmarks show no spread, so this deviation is assumed. */
  record OneFork(long benchmarks, long compared, double assumed) implements Caveat {}

  /** Forks whose score is zero, infinite or not a number. */
  record UnusableForks(BenchmarkId id, int inBase, int inHead) implements Caveat {}

  /** A gate's budget was spent. */
  record OutOfTime(int undecided) implements Caveat {}

  /** HEAD read so many times as many rows, which was allowed for. */
  record InputChanged(double growth) implements Caveat {}

  /** A side has one event log only. */
  record TimeNotJudged() implements Caveat {}
}
