package io.skewbench.verdict.jobs;

import io.skewbench.core.footprints.Footprint;
import io.skewbench.core.footprints.PlanChange;
import io.skewbench.core.footprints.StagePair;
import io.skewbench.core.footprints.StatementPair;
import io.skewbench.verdict.compare.Change;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.verdict.compare.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * How a statement's counts are judged. They repeat closely, so a margin stands in for statistics.
 *
 * @param job BASE's totals: a change far smaller than these does not matter to it
 */
record CostRule(Policy policy, Footprint job) {
  private static final double LEAST_SHARE_OF_JOB = 0.01;

  /** Spill and coalescing move in steps, so they must double. */
  private static final double STEPWISE = 2;

  /** By chance a task gets a few keys more than its neighbours. */
  private static final double UNEVEN = 1.25;

  /** Input that grew by less than this is the same input. */
  private static final double SAME_INPUT = 1.02;

  /** What is left of a ratio once the input's growth, or any part of it, is allowed for. */
  static double beyond(double ratio, double growth) {
    return ratio / Math.max(Math.min(1, growth), Math.min(Math.max(1, growth), ratio));
  }

  Change judge(Cost cost, StatementPair statement) {
    if (cost == Cost.LARGEST_TASK) {
      return largestTask(statement);
    }
    double growth = cost == Cost.FAILED_TASKS ? 1 : statement.growth(cost::of);
    Change change = change(cost, statement, statement.base(), statement.head(), growth);
    if (cost == Cost.KEPT_ROWS
        && statement.changes().stream()
            .noneMatch(each -> each.feature() == PlanChange.Feature.FILTER)) {
      // What the same filters let through is a matter of the data.
      return change.with(Verdict.UNCHANGED);
    }
    // More input can be all that makes a sort spill, and then by any amount.
    boolean explained =
        cost == Cost.SPILL && statement.growth(Footprint::shuffleBytes) > SAME_INPUT;
    return explained && change.verdict() == Verdict.REGRESSION
        ? change.with(Verdict.INCONCLUSIVE)
        : change;
  }

  /** The worst of the statement's largest task and those of the stages that both sides have. */
  private Change largestTask(StatementPair statement) {
    List<StagePair> stages = new ArrayList<>(statement.stages());
    stages.add(
        0,
        new StagePair(
            List.of(),
            statement.base(),
            statement.head(),
            statement.growth(Footprint::largestTaskRows)));
    List<Change> changes = new ArrayList<>();
    for (StagePair stage : stages) {
      Footprint base = stage.base();
      Footprint head = stage.head();
      if (base != null && head != null) {
        Change change = change(Cost.LARGEST_TASK, statement, base, head, stage.growth());
        // With the same share, the task has only grown with its shuffle, which is judged itself.
        double shares = head.largestShare() / base.largestShare();
        boolean moved =
            Double.isFinite(shares) && (change.ratio() > 1 ? shares > UNEVEN : shares < 1 / UNEVEN);
        changes.add(moved ? change : change.with(Verdict.UNCHANGED));
      }
    }
    return Collections.min(changes, Comparator.comparing(Change::verdict));
  }

  private Change change(
      Cost cost, StatementPair statement, Footprint base, Footprint head, double growth) {
    double before = (double) cost.of(base);
    double after = (double) cost.of(head);
    double ratio = before == after ? 1 : beyond(after / before, growth);
    double margin =
        switch (cost) {
          case SPILL, TINY_TASKS -> Math.max(STEPWISE, 1 + policy.detect());
          case LARGEST_TASK ->
              Math.max(mayBeRepacked(base, head, growth) ? STEPWISE : UNEVEN, 1 + policy.detect());
          default -> 1 + policy.detect();
        };
    long scale =
        switch (cost) {
          case SPILL -> job.spillBytes() + job.shuffleBytes();
          case TINY_TASKS -> job.tasks();
          default -> cost.of(job);
        };
    boolean matters =
        Math.abs(after - before)
            >= Math.max((double) cost.least(), LEAST_SHARE_OF_JOB * (double) scale);
    Verdict verdict =
        !matters
            ? Verdict.UNCHANGED
            : ratio > margin
                ? Verdict.REGRESSION
                : ratio < 1 / margin ? Verdict.IMPROVEMENT : Verdict.UNCHANGED;
    return new Change(
        cost.id(),
        verdict,
        cost.unit().symbol(),
        before,
        after,
        statement.baseMillis().size(),
        statement.headMillis().size(),
        ratio,
        Double.NaN,
        Double.NaN,
        0);
  }

  /** AQE adds a tiny last task to its neighbour, so with other input a small task can double. */
  private static boolean mayBeRepacked(Footprint base, Footprint head, double growth) {
    return Math.max(growth, 1 / growth) > SAME_INPUT
        && Math.max(base.largestTaskBytes(), head.largestTaskBytes()) < 3 * Footprint.TINY_BYTES;
  }
}
