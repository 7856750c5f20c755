package io.skewbench.diagnosis.hotkeys;

import io.skewbench.core.hotkeys.KeyCounts;
import io.skewbench.core.stages.Skew;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key that is not hot, but whose pairs would swamp a join of the table with itself: n rows make
 * n² pairs, all in one task.
 *
 * @param pairs an estimate; it is judged on the fewest that it can make
 * @param share of all pairs
 */
public record SelfJoin(List<@Nullable String> key, double pairs, double share) {
  /** A task makes fewer in a moment. */
  private static final double FEWEST_PAIRS = 1e6;

  /** Pairs may be too many for a long, so they are judged as parts of this. */
  private static final long WHOLE = 1L << 50;

  /**
   * @param keys the most frequent first
   */
  static List<SelfJoin> swampedBy(List<HotKeys.Key> keys, KeyCounts counts, int partitions) {
    List<HotKeys.Key> matching = keys.stream().filter(key -> !key.hasNull()).toList();
    double all =
        Math.max(
            counts.pairs(),
            matching.stream().mapToDouble(key -> Math.pow((double) key.low(), 2)).sum());
    double rest = all;
    List<SelfJoin> found = new ArrayList<>();
    for (HotKeys.Key key : matching) {
      double pairs = Math.pow((double) key.low(), 2);
      if (pairs < Math.max(FEWEST_PAIRS, (double) counts.rows())
          || !Skew.isHot(
              Math.round(pairs / all * WHOLE), Math.round(rest / all * WHOLE), WHOLE, partitions)) {
        break;
      }
      if (!key.hot()) {
        double likely = Math.pow((double) key.count(), 2);
        found.add(new SelfJoin(key.key(), likely, Math.min(1, likely / all)));
      }
      rest -= pairs;
    }
    return found;
  }
}
