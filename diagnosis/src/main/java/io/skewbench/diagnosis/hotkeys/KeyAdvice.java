package io.skewbench.diagnosis.hotkeys;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.skewbench.core.hotkeys.KeyCounts;
import io.skewbench.core.rewrites.RewriteKind;
import io.skewbench.diagnosis.aqe.SkewRule;
import io.skewbench.diagnosis.problems.Remedy;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What to try against hot keys. Sizes suppose that a row is as large in the shuffle as in the
 * table's files.
 *
 * @param hotBytes the partition of the hottest key
 * @param typicalBytes a partition without a hot key
 * @param salts the pieces that bring the hottest key down to a partition's fair share
 * @param inJoin the easiest first; it has settings unless the present ones split that partition, or
 *     it is tiny
 */
public record KeyAdvice(
    long hotBytes, long typicalBytes, int salts, @JsonIgnore List<Remedy> inJoin) {
  /** They depend on the window's function, which no table shows. */
  public static final List<Remedy> IN_WINDOW =
      List.of(
          new Remedy.Rewrite(RewriteKind.AGGREGATE_JOIN_BACK, Map.of()),
          new Remedy.Rewrite(RewriteKind.TWO_PHASE_TOP_N, Map.of()));

  /** Sizes that split a smaller partition would wreck a real job. */
  public static final long WORTH_SPLITTING = 1 << 20;

  static KeyAdvice of(List<HotKeys.Key> hot, KeyCounts counts, int partitions, SkewRule rule) {
    double rowBytes = (double) counts.bytes() / counts.rows();
    long coldRows = Math.max(0, counts.rows() - hot.stream().mapToLong(HotKeys.Key::count).sum());
    long typical = Math.round(rowBytes * coldRows / partitions);
    long largest = Math.round(rowBytes * hot.get(0).count()) + typical;
    int salts = (int) Math.ceil((double) hot.get(0).count() * partitions / counts.rows());
    Map<String, String> conf =
        largest < WORTH_SPLITTING ? Map.of() : rule.toSplit(largest, typical);
    Stream<Remedy> settings =
        conf.isEmpty()
            ? Stream.empty()
            : Stream.of(new Remedy.Settings(Remedy.Aim.SPLIT_THE_JOIN, conf));
    Stream<Remedy> rewrites =
        hot.stream()
            .map(key -> key.hasNull() ? RewriteKind.NULL_KEYS_APART : RewriteKind.HOT_KEYS_APART)
            .distinct()
            .map(kind -> new Remedy.Rewrite(kind, Map.of()));
    return new KeyAdvice(largest, typical, salts, Stream.concat(settings, rewrites).toList());
  }

  @JsonProperty
  public Map<String, String> conf() {
    return inJoin.get(0).conf();
  }
}
