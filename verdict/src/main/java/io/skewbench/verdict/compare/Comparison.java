package io.skewbench.verdict.compare;

import io.skewbench.core.footprints.StatementPair;
import java.util.List;
import java.util.stream.Stream;

/**
 * HEAD against BASE. Every output format is a view of this. {@code Comparer.compare} makes one.
 *
 * @param base the name of that side, like {@code head}
 * @param problems what fails it whatever the benchmarks say
 * @param notes differences in set-up, and assumptions made
 * @param statements the plans and stages behind the benchmarks, where those come from event logs
 */
public record Comparison(
    String base,
    String head,
    Policy policy,
    List<BenchmarkVerdict> benchmarks,
    List<Objection> problems,
    List<Caveat> notes,
    List<StatementPair> statements) {

  public boolean isOfJob() {
    return benchmarks().stream().allMatch(benchmark -> benchmark.id().isJob());
  }

  public boolean passed() {
    return problems.isEmpty()
        && benchmarks.stream().map(BenchmarkVerdict::verdict).noneMatch(policy::failsOn);
  }

  public Comparison with(Caveat note) {
    return and(new Comparison(base, head, policy, List.of(), List.of(), List.of(note), List.of()));
  }

  public Comparison with(Objection problem) {
    return and(
        new Comparison(base, head, policy, List.of(), List.of(problem), List.of(), List.of()));
  }

  /** This comparison with all that another of the same two sides found. */
  public Comparison and(Comparison more) {
    return new Comparison(
        base,
        head,
        policy,
        joined(benchmarks, more.benchmarks),
        joined(problems, more.problems),
        joined(notes, more.notes),
        joined(statements, more.statements));
  }

  private static <T> List<T> joined(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }

  public long count(Verdict verdict) {
    return benchmarks.stream().filter(benchmark -> benchmark.verdict() == verdict).count();
  }

  /** The largest slowdown, as a fraction, that lies inside the interval of a metric that passed. */
  public double couldHaveMissed() {
    return notes.contains(new Caveat.TimeNotJudged())
        ? Double.POSITIVE_INFINITY
        : benchmarks.stream()
            .flatMap(benchmark -> benchmark.changes().stream())
            .filter(
                change -> change.verdict() != Verdict.REGRESSION && !Double.isNaN(change.high()))
            .mapToDouble(change -> change.high() - 1)
            .reduce(0, Math::max);
  }
}
