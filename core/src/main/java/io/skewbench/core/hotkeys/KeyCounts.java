package io.skewbench.core.hotkeys;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a {@link KeyScan}. Among the rows counted, each key occurs at least {@code
 * atLeast} times and at most {@code error} more; a key that is left out occurs at most {@code
 * mostOfOthers} times.
 *
 * @param columns the key's, as the table spells them
 * @param rows in the table; exact even when sampling
 * @param counted the rows that were sampled
 * @param bytes of the table's files, or an estimate from its columns' types
 * @param pairs an estimate of the rows of the whole table joined with itself
 * @param keys the most frequent first
 */
public record KeyCounts(
    List<String> columns,
    long rows,
    long counted,
    long bytes,
    long error,
    long mostOfOthers,
    double pairs,
    List<Entry> keys) {

  /** A key, one value a column, with its guaranteed count. */
  public record Entry(List<@Nullable String> key, long atLeast) {}
}
