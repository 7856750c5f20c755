package io.skewbench.verdict.compare;

import io.skewbench.core.metrics.Metric;
import io.skewbench.verdict.jmh.JmhMetric;
import io.skewbench.verdict.jmh.JmhMode;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How one metric is judged. */
record MetricRule(String name, boolean higherIsBetter, Noise noise) {
  private static final String BYTES_PER_OPERATION = "B/op";

  /** JMH reports its own allocation, spread over the operations, where a benchmark has none. */
  private static final double LEAST_BYTES_PER_OPERATION = 0.5;

  /** Beside a zero, which has no logarithm, values are raised by this part of the largest. */
  private static final double OFFSET = 0.01;

  /** Trimming may hide no more than this before the untrimmed forks are heard too. */
  private static final double MOST_TRIMMED_AWAY = Math.log(1.03);

  /** One fork shows no spread to plan with; this many settle most benchmarks. */
  private static final int FORKS_AFTER_ONE = 5;

  static MetricRule primary(JmhMode mode) {
    return new MetricRule(Change.PRIMARY, mode.higherIsBetter(), Noise.TIMING);
  }

  /** Empty if the policy does not gate that metric. */
  static Optional<MetricRule> secondary(String name, String unit, Policy policy) {
    Optional<Metric> ours = Metric.withId(name);
    Optional<Policy.GatedMetric> asked =
        policy.metrics().stream().filter(metric -> metric.name().equals(name)).findFirst();
    boolean byDefault = ours.map(Metric::gatedByDefault).orElse(false);
    if (asked.isEmpty() && !byDefault) {
      return Optional.empty();
    }
    boolean higherIsBetter =
        asked
            .map(Policy.GatedMetric::higherIsBetter)
            .or(() -> ours.map(Metric::higherIsBetter))
            .orElse(unit.startsWith("ops/"));
    boolean count = byDefault || unit.equals(BYTES_PER_OPERATION);
    return Optional.of(new MetricRule(name, higherIsBetter, count ? Noise.COUNT : Noise.TIMING));
  }

  /** A metric that is present on one side at most. */
  Change alone(Verdict verdict, @Nullable JmhMetric base, @Nullable JmhMetric head) {
    double[] before = base == null ? new double[0] : base.forkMeans();
    double[] after = head == null ? new double[0] : head.forkMeans();
    String unit = base != null ? base.scoreUnit() : head != null ? head.scoreUnit() : "";
    return unjudged(verdict, unit, before, after);
  }

  /** {@code factor} brings HEAD to BASE's unit. */
  Change judge(
      JmhMetric base, JmhMetric head, double factor, Policy policy, double alpha, boolean paired) {
    String unit = base.scoreUnit();
    Function<Function<JmhMetric, double[]>, Change> by =
        forks ->
            judge(
                unit,
                usable(forks.apply(base), 1, unit),
                usable(forks.apply(head), factor, unit),
                policy,
                alpha,
                paired);
    Change whole = by.apply(JmhMetric::forkMeans);
    if (noise == Noise.COUNT) {
      return whole;
    }
    Change trimmed = by.apply(JmhMetric::trimmedForkMeans);
    // A slowdown that comes in bursts, such as collector pauses, lies in the trimmed iterations.
    boolean hidden = !(Math.log(whole.ratio() / trimmed.ratio()) <= MOST_TRIMMED_AWAY);
    return hidden && whole.verdict().compareTo(trimmed.verdict()) < 0 ? whole : trimmed;
  }

  private Change judge(
      String unit, double[] base, double[] head, Policy policy, double alpha, boolean paired) {
    double largest = Math.max(max(base), max(head));
    if (head.length == 0 && base.length > 0) {
      return unjudged(Verdict.MISSING, unit, base, head);
    } else if (base.length == 0 || (largest == 0 && isPrimary())) {
      return unjudged(Verdict.INCONCLUSIVE, unit, base, head);
    } else if (largest == 0) {
      return new Change(name, Verdict.UNCHANGED, unit, 0, 0, base.length, head.length, 1, 1, 1, 0);
    }
    boolean anyZero =
        Stream.of(base, head).flatMapToDouble(DoubleStream::of).anyMatch(value -> value == 0);
    double offset = anyZero ? OFFSET * largest : 0;
    Shift shift = Shift.of(costs(base, offset), costs(head, offset), noise, alpha, paired);
    Verdict verdict = shift.verdict(policy);
    int fewest = Math.min(base.length, head.length);
    int toSettle =
        fewest == 1 ? FORKS_AFTER_ONE : Math.max(fewest + 1, shift.forksToSettle(policy, alpha));
    boolean unbounded = max(base) == 0 || max(head) == 0;
    return new Change(
        name,
        verdict,
        unit,
        typical(base),
        typical(head),
        base.length,
        head.length,
        Math.exp(unbounded ? shift.estimate() * Double.POSITIVE_INFINITY : shift.estimate()),
        unbounded && shift.estimate() < 0 ? 0 : Math.exp(shift.low()),
        unbounded && shift.estimate() > 0 ? Double.POSITIVE_INFINITY : Math.exp(shift.high()),
        verdict == Verdict.INCONCLUSIVE ? toSettle : 0);
  }

  private Change unjudged(Verdict verdict, String unit, double[] base, double[] head) {
    double high = verdict == Verdict.INCONCLUSIVE ? Double.POSITIVE_INFINITY : Double.NaN;
    return new Change(
        name,
        verdict,
        unit,
        typical(base),
        typical(head),
        base.length,
        head.length,
        Double.NaN,
        Double.NaN,
        high,
        0);
  }

  /**
   * A time of zero is not a measurement but CSV's rounding, and a ratio of negatives means nothing.
   */
  private double[] usable(double[] forks, double factor, String unit) {
    double least = unit.equals(BYTES_PER_OPERATION) ? LEAST_BYTES_PER_OPERATION : 0;
    return DoubleStream.of(forks)
        .map(value -> value * factor)
        .filter(
            value ->
                Double.isFinite(value)
                    && ((isPrimary() && !higherIsBetter) ? value > 0 : value >= 0))
        .map(value -> value < least ? 0 : value)
        .toArray();
  }

  /** Logarithms for which more is worse. */
  private double[] costs(double[] forks, double offset) {
    return DoubleStream.of(forks)
        .map(value -> (higherIsBetter ? -1 : 1) * Math.log(value + offset))
        .toArray();
  }

  private boolean isPrimary() {
    return name.equals(Change.PRIMARY);
  }

  /** The geometric mean, where there is one, so that the two sides' values give the ratio. */
  private static double typical(double[] forks) {
    return DoubleStream.of(forks).allMatch(value -> value > 0)
        ? Math.exp(DoubleStream.of(forks).map(Math::log).average().orElse(Double.NaN))
        : DoubleStream.of(forks).average().orElse(Double.NaN);
  }

  private static double max(double[] forks) {
    return DoubleStream.of(forks).max().orElse(0);
  }
}
