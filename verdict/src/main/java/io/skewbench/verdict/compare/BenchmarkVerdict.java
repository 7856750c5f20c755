package io.skewbench.verdict.compare;

import io.skewbench.verdict.jmh.BenchmarkId;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One benchmark, HEAD against BASE.
 *
 * @param secondary the gated secondary metrics
 * @param problem why it gave no result, if that is known
 */
public record BenchmarkVerdict(
    BenchmarkId id, Change primary, List<Change> secondary, @Nullable String problem) {

  /** The primary metric, then the secondary ones. */
  public List<Change> changes() {
    return Stream.concat(Stream.of(primary), secondary.stream()).toList();
  }

  /** The gravest of its metrics' verdicts. */
  public Verdict verdict() {
    Verdict gravest = primary.verdict();
    for (Change change : secondary) {
      gravest = change.verdict().compareTo(gravest) < 0 ? change.verdict() : gravest;
    }
    return gravest;
  }
}
