package io.skewbench.verdict.compare;


import java.util.List;
import java.util.stream.Stream;

/**
 * HEAD against BASE. Every output format is a view of this. {@code Comparer.compare} makes one.
 *
 * @param base the name of that side, like {@code head}
 * @param problems what fails it whatever the benchmarks say
 * @param notes differences in set-up, and assumptions made
 */
public record Comparison(
    String base,
    String head,
    Policy policy,
    List<BenchmarkVerdict> benchmarks,
    List<Objection> problems,
    List<Caveat> notes) {

  public boolean passed() {
    return problems.isEmpty()
        && benchmarks.stream().map(BenchmarkVerdict::verdict).noneMatch(policy::failsOn);
  }

  public Comparison with(Caveat note) {
    return new Comparison(
        base,
        head,
        policy,
        benchmarks,
        problems,
        Stream.concat(notes.stream(), Stream.of(note)).toList());
  }

  public long count(Verdict verdict) {
    return benchmarks.stream().filter(benchmark -> benchmark.verdict() == verdict).count();
  }

  /** The largest slowdown, as a fraction, that lies inside the interval of a metric that passed. */
  public double couldHaveMissed() {
    return benchmarks.stream()
        .flatMap(benchmark -> benchmark.changes().stream())
        .filter(change -> change.verdict() != Verdict.REGRESSION && !Double.isNaN(change.high()))
        .mapToDouble(change -> change.high() - 1)
        .reduce(0, Math::max);
  }
}
