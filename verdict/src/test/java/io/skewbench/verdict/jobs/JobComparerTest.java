package io.skewbench.verdict.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.footprints.Footprint;
import io.skewbench.core.footprints.JobPair;
import io.skewbench.core.footprints.StagePair;
import io.skewbench.core.footprints.StatementPair;
import io.skewbench.verdict.compare.BenchmarkVerdict;
import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.verdict.compare.Verdict;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobComparerTest {
  private static final List<Long> ONE_RUN = List.of(1000L);

  private static Footprint shuffling(double millions) {
    long rows = Math.round(millions * 1e6);
    return new Footprint(0, 0, 10 * rows, rows, 0, 0, 0, 0, 0, 8, 0, 0);
  }

  private static Footprint fetching(long largest, long spillBytes, long failedTasks) {
    return new Footprint(
        0,
        0,
        10_000_000,
        1_000_000,
        1_000_000,
        largest,
        10 * largest,
        spillBytes,
        0,
        8,
        0,
        failedTasks);
  }

  private static StatementPair statement(
      String name, Footprint base, Footprint head, double growth) {
    return new StatementPair(
        name,
        ONE_RUN,
        ONE_RUN,
        null,
        List.of(new StagePair(List.of(), base, head, growth)),
        List.of());
  }

  private static Comparison compare(Policy policy, StatementPair... statements) {
    StatementPair first = statements[0];
    return JobComparer.compare(
        new JobPair(
            new JobPair.Runs("base", first.baseMillis(), List.of(), Map.of()),
            new JobPair.Runs("head", first.headMillis(), List.of(), Map.of()),
            List.of(statements)),
        policy);
  }

  private static Verdict verdict(Footprint base, Footprint head, double growth) {
    return compare(Policy.DEFAULT, statement("Statement 1", base, head, growth))
        .benchmarks()
        .get(0)
        .verdict();
  }

  @ParameterizedTest
  @CsvSource({
    "1.09,1,UNCHANGED",
    "1.11,1,REGRESSION",
    "1.3,1.3,UNCHANGED",
    "1,1.3,UNCHANGED",
    "2,1.3,REGRESSION",
    "1,0.5,UNCHANGED",
    "0.5,0.5,UNCHANGED",
    "0.5,1,IMPROVEMENT"
  })
  void aShuffleMayGrowAsItsInputDoes(double shuffle, double input, Verdict verdict) {
    assertThat(verdict(shuffling(1), shuffling(shuffle), input)).isEqualTo(verdict);
  }

  @Test
  void aHotKeyASpillAndAFailedTaskEachFail() {
    Footprint even = fetching(130_000, 0, 0);
    assertThat(verdict(even, fetching(150_000, 0, 0), 1)).isEqualTo(Verdict.UNCHANGED);
    assertThat(verdict(even, fetching(240_000, 0, 0), 1)).isEqualTo(Verdict.REGRESSION);
    assertThat(verdict(even, fetching(240_000, 0, 0), 1.3))
        .as("a small task that AQE packed anew")
        .isEqualTo(Verdict.UNCHANGED);
    assertThat(verdict(even, fetching(400_000, 0, 0), 1.3)).isEqualTo(Verdict.REGRESSION);
    assertThat(verdict(even, fetching(130_000, 5 << 20, 0), 1)).isEqualTo(Verdict.REGRESSION);
    assertThat(verdict(even, fetching(130_000, 0, 1), 1)).isEqualTo(Verdict.REGRESSION);
  }

  @Test
  void aSpillThatMoreInputCouldExplainIsInconclusive() {
    assertThat(verdict(fetching(130_000, 0, 0), fetching(130_000, 5 << 20, 0), 1.3))
        .isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void aTinyStatementMayDoubleButANewLargeOneFailsTheSum() {
    StatementPair large = statement("Statement 1", shuffling(100), shuffling(100), 1);
    assertThat(
            compare(
                    Policy.DEFAULT,
                    large,
                    statement("Statement 2", shuffling(0.1), shuffling(0.2), 1))
                .passed())
        .isTrue();
    StatementPair added =
        new StatementPair(
            "Statement 2",
            List.of(),
            ONE_RUN,
            null,
            List.of(new StagePair(List.of(), null, shuffling(50), 1)),
            List.of());
    assertThat(compare(Policy.DEFAULT, large, added).benchmarks())
        .extracting(BenchmarkVerdict::verdict)
        .containsExactly(Verdict.UNCHANGED, Verdict.NEW, Verdict.REGRESSION);
    assertThat(
            compare(
                    new Policy(
                        0.03, 0.1, false, List.of(), List.of(Pattern.compile("Statement 2"))),
                    large,
                    added)
                .passed())
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource({"1,1,UNCHANGED", "1.3,1,REGRESSION", "1.3,1.3,UNCHANGED", "2,1.3,REGRESSION"})
  void severalRunsAreTimedAllowingForTheInput(double slowdown, double input, Verdict verdict) {
    List<Long> millis = List.of(1000L, 1010L, 990L, 1005L);
    StatementPair statement =
        new StatementPair(
            "Statement 1",
            millis,
            millis.stream().map(run -> Math.round((double) run * slowdown)).toList(),
            null,
            List.of(new StagePair(List.of(), shuffling(1), shuffling(1), input)),
            List.of());
    assertThat(compare(Policy.DEFAULT, statement).benchmarks())
        .extracting(BenchmarkVerdict::verdict)
        .containsExactly(verdict, verdict);
  }

  @Test
  void oneRunClaimsNothingOfTime() {
    assertThat(
            compare(Policy.DEFAULT, statement("Statement 1", shuffling(1), shuffling(1), 1))
                .couldHaveMissed())
        .isInfinite();
  }
}
