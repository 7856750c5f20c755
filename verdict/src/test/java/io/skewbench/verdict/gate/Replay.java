package io.skewbench.verdict.gate;

import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.verdict.jmh.BenchmarkId;
import io.skewbench.verdict.jmh.JmhMetric;
import io.skewbench.verdict.jmh.JmhMode;
import io.skewbench.verdict.jmh.JmhResult;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A side whose forks come from a function of the benchmark's number, in place of a JVM. */
record Replay(String name, List<BenchmarkId> benchmarks, IntFunction<double @Nullable []> forks)
    implements Side {
  static final Gate.Referee NO_CLOCK =
      new Gate.Referee() {
        @Override
        public boolean allows(List<BenchmarkId> benchmarks) {
          return true;
        }

        @Override
        public void measured(List<BenchmarkId> benchmarks) {}
      };

  /** A null fork is one that threw. */
  static Replay of(int count, IntFunction<double @Nullable []> forks) {
    return new Replay("replay", IntStream.range(0, count).mapToObj(Replay::id).toList(), forks);
  }

  static BenchmarkId id(int number) {
    return new BenchmarkId(String.valueOf(number), JmhMode.AVERAGE_TIME, Map.of(), 1);
  }

  static Comparison gate(Side base, Side head, long seed) {
    return gate(base, head, Policy.DEFAULT, Gate.DEFAULT_MOST_FORKS, seed);
  }

  static Comparison gate(Side base, Side head, Policy policy, int mostForks, long seed) {
    Gate gate = new Gate(base, head, policy, seed);
    for (int forks = 0; forks < mostForks && gate.undecided() > 0; forks++) {
      gate.lap(NO_CLOCK);
    }
    return gate.conclude();
  }

  @Override
  public boolean sharesForks() {
    return false;
  }

  @Override
  public Fork fork(List<BenchmarkId> asked) {
    BenchmarkId id = asked.get(0);
    double[] fork = forks.apply(Integer.parseInt(id.benchmark()));
    return fork == null
        ? new Failed("threw")
        : new Measured(Map.of(id, JmhResult.of(id, JmhMetric.of("s/op", fork), Map.of())));
  }

  @Override
  public Map<String, String> setup() {
    return Map.of();
  }
}
