package io.skewbench.diagnosis.hotkeys;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on a table's keys.
 *
 * @param rows exact, also when sampling
 * @param sample the fraction of rows counted; below 1, the bounds hold together with 95% confidence
 *     and otherwise with certainty
 * @param hotKeys how many are hot, listed or not
 * @param keys the most frequent first
 * @param advice absent unless a key is hot
 * @param borderline whether the bounds allow a further key to be hot
 * @param mostOfUnranked the most rows of a key that is left off the list as noise; 0 if none is
 */
public record HotKeys(
    long rows,
    List<String> columns,
    int partitions,
    double sample,
    long seed,
    Evenness verdict,
    int hotKeys,
    List<Key> keys,
    @Nullable KeyAdvice advice,
    boolean borderline,
    long mostOfUnranked,
    List<SelfJoin> selfJoin) {

  /** A key, one value a column, and the rows that have it. */
  public record Key(
      List<@Nullable String> key, long count, long low, long high, double share, boolean hot) {
    public boolean hasNull() {
      return key.stream().anyMatch(Objects::isNull);
    }
  }

  /** Whether any key is hot. */
  public enum Evenness {
    SKEWED,
    NO_SKEW,
    /** The bounds allow either. */
    UNDECIDED;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }
}
