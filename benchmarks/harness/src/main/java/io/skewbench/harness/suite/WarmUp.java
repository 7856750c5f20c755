package io.skewbench.harness.suite;

import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether a round was warm enough for its variants to be compared.
 *
 * <p>Java's compiler works beside the job for many runs. That costs a variant that fills every
 * core, and spares one that leaves a core idle, so their ratio is wrong until the compiler is
 * nearly done. Variants that are equally busy lose alike, and need not wait for it.
 *
 * @param compiling the share of the machine that the compiler had while the round's jobs ran
 * @param busySlots for each variant, the tasks that ran at once on average; NaN if that is unknown
 */
record WarmUp(double compiling, List<Double> busySlots) {
  static final Duration LONGEST = Duration.ofSeconds(30);

  /** Below this, salting's ratio is within a few percent of where it ends up. */
  private static final double QUIET = 0.1;

  private static final double EQUALLY_BUSY = 1.2;

  static WarmUp of(List<Shot> round) {
    double coreMillis =
        round.stream().mapToDouble(Shot::wallMillis).sum()
            * Runtime.getRuntime().availableProcessors();
    return new WarmUp(
        round.stream().mapToDouble(shot -> shot.evidence().compileMillis()).sum() / coreMillis,
        round.stream().map(Shot::busySlots).toList());
  }

  /**
   * A first round, whose stages warm up at different rates, can look even by chance; so it takes
   * two.
   */
  boolean countsAfter(@Nullable WarmUp before) {
    return compiling <= QUIET || (even() && before != null && before.even());
  }

  private boolean even() {
    DoubleSummaryStatistics busy =
        busySlots.stream().mapToDouble(slots -> slots).summaryStatistics();
    return busy.getCount() == 1 || busy.getMax() <= EQUALLY_BUSY * busy.getMin();
  }
}
