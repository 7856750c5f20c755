package io.skewbench.verdict.compare;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * HEAD against BASE. Every output format is a view of this. {@code Comparer.compare} makes one.
 *
 * @param base the name of that side, like {@code head}
 * @param problems what fails it whatever the benchmarks say, in sentences
 * @param notes differences in set-up, and assumptions made, in sentences
 */
public record Comparison(
    String base,
    String head,
    Policy policy,
    List<BenchmarkVerdict> benchmarks,
    List<String> problems,
    List<String> notes) {

  public boolean passed() {
    return problems.isEmpty()
        && benchmarks.stream().map(BenchmarkVerdict::verdict).noneMatch(policy::failsOn);
  }

  public Comparison withNote(String note) {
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

  /** The verdict and the counts; a pass also says how large a slowdown it could have missed. */
  public String summary() {
    String counts =
        Stream.of(Verdict.values())
            .filter(verdict -> count(verdict) > 0 || verdict == Verdict.INCONCLUSIVE)
            .map(verdict -> counted(verdict, count(verdict)))
            .collect(joining(", "));
    return passed()
        ? "PASS: "
            + counts
            + ". It could have missed a slowdown of "
            + upTo(couldHaveMissed())
            + "."
        : "FAIL: " + counts + ".";
  }

  /** Rounded up, so that it never understates. */
  public static String upTo(double fraction) {
    return Double.isInfinite(fraction)
        ? "any size"
        : String.format(Locale.ROOT, "up to %,.0f%%", Math.ceil(100 * fraction));
  }

  private static String counted(Verdict verdict, long count) {
    boolean noun = verdict == Verdict.REGRESSION || verdict == Verdict.IMPROVEMENT;
    return count + " " + verdict.word() + (noun && count != 1 ? "s" : "");
  }
}
