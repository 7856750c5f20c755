package io.skewbench.diagnosis.hotkeys;

import io.skewbench.core.hotkeys.KeyCounts;
import io.skewbench.core.metrics.Unit;
import io.skewbench.diagnosis.aqe.SkewRule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What to try against hot keys. Sizes suppose that a row is as large in the shuffle as in the
 * table's files, so the settings leave a margin.
 *
 * @param hotBytes the partition of the least hot key
 * @param typicalBytes a partition without a hot key
 * @param conf AQE settings under which every hot partition splits; empty if the present ones do
 * @param salts the pieces that bring the hottest key down to a partition's fair share
 */
public record Advice(long hotBytes, long typicalBytes, Map<String, String> conf, int salts) {
  private static final int MARGIN = 2;

  static Advice of(List<HotKeys.Key> hot, KeyCounts counts, int partitions, SkewRule rule) {
    double rowBytes = (double) counts.bytes() / counts.rows();
    long coldRows = Math.max(0, counts.rows() - hot.stream().mapToLong(HotKeys.Key::count).sum());
    double typical = rowBytes * coldRows / partitions;
    double least = rowBytes * hot.get(hot.size() - 1).count() + typical;

    Map<String, String> conf = new LinkedHashMap<>();
    if (rule.thresholdBytes() * (double) MARGIN > least) {
      conf.put(SkewRule.THRESHOLD, size(least / MARGIN));
    }
    if (rule.advisoryBytes() * (double) MARGIN * MARGIN > least) {
      conf.put(SkewRule.ADVISORY, size(least / MARGIN / MARGIN));
    }
    if (rule.factor() * typical * MARGIN > least) {
      conf.put(SkewRule.FACTOR, String.valueOf(Math.max(2, (long) (least / typical / MARGIN))));
    }
    long salts = (long) Math.ceil((double) hot.get(0).count() * partitions / counts.rows());
    return new Advice(Math.round(least), Math.round(typical), conf, (int) salts);
  }

  private static String size(double bytes) {
    return Unit.sizeSetting(Math.max(1, (long) bytes));
  }
}
