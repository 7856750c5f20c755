package io.skewbench.diagnosis.hotkeys;

import io.skewbench.core.hotkeys.KeyCounts;
import io.skewbench.diagnosis.aqe.SkewRule;
import java.util.List;
import java.util.Map;

/**
 * What to try against hot keys. Sizes suppose that a row is as large in the shuffle as in the
 * table's files.
 *
 * @param hotBytes the partition of the hottest key
 * @param typicalBytes a partition without a hot key
 * @param conf AQE settings under which that partition splits; empty if the present ones do, or it
 *     is tiny
 * @param salts the pieces that bring the hottest key down to a partition's fair share
 */
public record KeyAdvice(long hotBytes, long typicalBytes, Map<String, String> conf, int salts) {
  /** Sizes that split a smaller partition would wreck a real job. */
  public static final long WORTH_SPLITTING = 1 << 20;

  static KeyAdvice of(List<HotKeys.Key> hot, KeyCounts counts, int partitions, SkewRule rule) {
    double rowBytes = (double) counts.bytes() / counts.rows();
    long coldRows = Math.max(0, counts.rows() - hot.stream().mapToLong(HotKeys.Key::count).sum());
    long typical = Math.round(rowBytes * coldRows / partitions);
    long largest = Math.round(rowBytes * hot.get(0).count()) + typical;
    int salts = (int) Math.ceil((double) hot.get(0).count() * partitions / counts.rows());
    return new KeyAdvice(
        largest,
        typical,
        largest < WORTH_SPLITTING ? Map.of() : rule.toSplit(largest, typical),
        salts);
  }
}
