package io.skewbench.runner.gate;

import io.skewbench.verdict.gate.Gate;
import io.skewbench.verdict.jmh.BenchmarkId;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lets a pair of forks start only if, going by its last one, it will end in time. */
final class Budget implements Gate.Referee {
  private final long started = System.nanoTime();
  private final Duration total;

  private final Map<BenchmarkId, Long> lastNanos = new HashMap<>();
  private long pairStarted;
  private boolean exhausted;

  Budget(Duration total) {
    this.total = total;
  }

  @Override
  public boolean allows(List<BenchmarkId> benchmarks) {
    pairStarted = System.nanoTime();
    long expected = benchmarks.stream().mapToLong(id -> lastNanos.getOrDefault(id, 0L)).sum();
    boolean fits = pairStarted - started + expected < total.toNanos();
    exhausted |= !fits;
    return fits;
  }

  @Override
  public void measured(List<BenchmarkId> benchmarks) {
    long each = (System.nanoTime() - pairStarted) / benchmarks.size();
    benchmarks.forEach(id -> lastNanos.put(id, each));
  }

  /** Whether any pair was turned down. */
  boolean exhausted() {
    return exhausted;
  }

  Duration left() {
    return Duration.ofNanos(Math.max(0, total.toNanos() - (System.nanoTime() - started)));
  }
}
