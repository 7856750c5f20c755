package io.skewbench.verdict.gate;

import io.skewbench.verdict.compare.BenchmarkVerdict;
import io.skewbench.verdict.compare.Comparer;
import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.verdict.jmh.BenchmarkId;
import io.skewbench.verdict.jmh.Results;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Measures two builds in laps. A lap gives each undecided benchmark one fork of each build, back to
 * back and in random order, so that drift falls on both alike.
 */
public final class Gate {
  public static final int DEFAULT_MOST_FORKS = 60;
  private static final Side.Fork NOT_RUN = new Side.Measured(Map.of());

  private final Side base;
  private final Side head;
  private final Policy policy;
  private final Comparer comparer;
  private final List<Trial> trials;
  private final Random order;
  private @Nullable String unfinished = "the gate was interrupted";

  /** The clock of a gate, and its audience. */
  public interface Referee {
    /** Whether there is time for another pair of forks of these benchmarks. */
    boolean allows(List<BenchmarkId> benchmarks);

    /** Told of each finished pair. */
    void measured(List<BenchmarkId> benchmarks);
  }

  public Gate(Side base, Side head, Policy policy, long seed) {
    this.base = base;
    this.head = head;
    this.policy = policy;
    Set<BenchmarkId> inBase = new LinkedHashSet<>(base.benchmarks());
    Set<BenchmarkId> inHead = new LinkedHashSet<>(head.benchmarks());
    trials =
        Stream.concat(inBase.stream(), inHead.stream())
            .distinct()
            .filter(id -> !policy.excludes(id))
            .map(id -> new Trial(id, inBase.contains(id), inHead.contains(id)))
            .toList();
    comparer = new Comparer(policy, open().stream().filter(Trial::inBase).count());
    order = new Random(seed);
  }

  /** The number of benchmarks that more forks would be spent on. */
  public int undecided() {
    return open().size();
  }

  /** Runs one lap, and says whether it measured anything. */
  public boolean lap(Referee referee) {
    List<Trial> open = open();
    List<List<Trial>> batches = new ArrayList<>();
    if (!base.sharesForks() && !head.sharesForks()) {
      open.forEach(trial -> batches.add(List.of(trial)));
    } else if (!open.isEmpty()) {
      batches.add(open);
    }
    Collections.shuffle(batches, order);
    boolean measured = false;
    for (List<Trial> batch : batches) {
      List<BenchmarkId> ids = batch.stream().map(Trial::id).toList();
      if (referee.allows(ids)) {
        pair(batch, ids);
        referee.measured(ids);
        measured = true;
      }
    }
    if (!policy.metrics().isEmpty()) {
      comparer.requireMetrics(base(), verdicts());
    }
    return measured;
  }

  /** BASE's forks so far. They are partial until the gate is concluded. */
  public Results base() {
    return new Results(
        base.name(),
        trials.stream().flatMap(trial -> trial.base().stream()).toList(),
        unfinished,
        base.setup());
  }

  /** HEAD's forks so far, like {@link #base}. */
  public Results head() {
    return new Results(
        head.name(),
        trials.stream().flatMap(trial -> trial.head().stream()).toList(),
        unfinished,
        head.setup());
  }

  /** Judges what is still undecided for the last time; no lap may follow. */
  public Comparison conclude() {
    unfinished = null;
    return comparer.conclude(base(), head(), verdicts());
  }

  private void pair(List<Trial> batch, List<BenchmarkId> ids) {
    List<BenchmarkId> ofBase = batch.stream().filter(Trial::inBase).map(Trial::id).toList();
    Side.Fork early = order.nextBoolean() ? head.fork(ids) : null;
    Side.Fork before = ofBase.isEmpty() ? NOT_RUN : base.fork(ofBase);
    Side.Fork after = early != null ? early : head.fork(ids);
    batch.forEach(trial -> trial.add(before, after, comparer, policy));
  }

  private List<BenchmarkVerdict> verdicts() {
    return trials.stream().map(trial -> trial.verdict(comparer)).toList();
  }

  private List<Trial> open() {
    return trials.stream().filter(Trial::isOpen).toList();
  }
}
