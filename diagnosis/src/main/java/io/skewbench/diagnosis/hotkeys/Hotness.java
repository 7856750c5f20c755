package io.skewbench.diagnosis.hotkeys;

import io.skewbench.core.hotkeys.KeyCounts;
import io.skewbench.core.hotkeys.KeyScan;
import io.skewbench.core.stages.Skew;
import io.skewbench.diagnosis.aqe.SkewRule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;

/** Decides which keys are hot, by {@link Skew#isHot} on their lower bounds. */
public final class Hotness {
  private Hotness() {}

  /**
   * Judges the counts of a scan.
   *
   * @param rule the user's present AQE settings, which shape the advice but not the verdict
   */
  public static HotKeys judge(KeyScan scan, KeyCounts counts, SkewRule rule) {
    SampleBounds bounds = new SampleBounds(counts.rows(), scan.fraction());
    List<HotKeys.Key> keys = new ArrayList<>();
    long rest = counts.rows();
    boolean allHotSoFar = true;
    for (KeyCounts.Entry entry : counts.keys()) {
      long low = bounds.low(entry.atLeast());
      long high = bounds.high(entry.atLeast() + counts.error());
      long count = Math.max(low, Math.min(high, estimate(entry, counts)));
      allHotSoFar &= Skew.isHot(low, rest, counts.rows(), scan.partitions());
      rest -= allHotSoFar ? low : 0;
      keys.add(
          new HotKeys.Key(
              entry.key(), count, low, high, (double) count / counts.rows(), allHotSoFar));
    }
    List<HotKeys.Key> hot = keys.stream().filter(HotKeys.Key::hot).toList();
    IntToLongFunction most =
        rank -> rank < keys.size() ? keys.get(rank).high() : bounds.high(counts.mostOfOthers());
    boolean open =
        Skew.isHot(
            Math.min(most.applyAsLong(hot.size()), rest), rest, counts.rows(), scan.partitions());
    List<HotKeys.Key> listed =
        keys.stream()
            .limit(scan.top())
            // Where the bounds are as wide as the count, a key is at the top by luck.
            .takeWhile(key -> key.hot() || key.high() < 2 * key.low())
            .toList();
    return new HotKeys(
        counts.rows(),
        counts.columns(),
        scan.partitions(),
        scan.fraction(),
        scan.seed(),
        !hot.isEmpty()
            ? HotKeys.Evenness.SKEWED
            : open ? HotKeys.Evenness.UNDECIDED : HotKeys.Evenness.NO_SKEW,
        hot.size(),
        listed,
        hot.isEmpty() ? null : KeyAdvice.of(hot, counts, scan.partitions(), rule),
        open,
        listed.size() < scan.top()
                && (listed.size() < keys.size() || counts.error() > 0 || scan.fraction() < 1)
            ? most.applyAsLong(listed.size())
            : 0,
        SelfJoin.swampedBy(keys, counts, scan.partitions()));
  }

  /**
   * A key that outlasted every purge of the sketch lost the whole error. One below the error may
   * have just arrived, so only its guaranteed rows are claimed.
   */
  private static long estimate(KeyCounts.Entry entry, KeyCounts counts) {
    long counted = entry.atLeast() + (entry.atLeast() > counts.error() ? counts.error() : 0);
    return Math.round((double) counted / counts.counted() * counts.rows());
  }
}
