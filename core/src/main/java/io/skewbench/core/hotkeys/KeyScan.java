package io.skewbench.core.hotkeys;

import io.skewbench.core.Refusal;
import java.util.List;

/**
 * A request to count a table's most frequent keys.
 *
 * @param partitions of the shuffle in question; every key above their fair share is reported
 * @param fraction each row's chance of being counted; 1 counts all
 */
public record KeyScan(
    String path, List<String> columns, int top, int partitions, double fraction, long seed) {
  public static final int DEFAULT_TOP = 10;
  public static final int DEFAULT_PARTITIONS = 200;
  public static final int MOST_TOP = 10_000;
  public static final int MOST_PARTITIONS = 50_000;

  public KeyScan {
    if (columns.isEmpty() || columns.stream().anyMatch(String::isBlank)) {
      throw new Refusal("--key has an empty name; write it as COLUMN or COLUMN,COLUMN");
    }
    if (top < 1 || top > MOST_TOP) {
      throw new Refusal("--top " + top + " is out of range; give 1 to " + MOST_TOP);
    }
    if (partitions < 1 || partitions > MOST_PARTITIONS) {
      throw new Refusal(
          "--partitions " + partitions + " is out of range; give 1 to " + MOST_PARTITIONS);
    }
    if (!(fraction > 0 && fraction <= 1)) {
      throw new Refusal(
          "--sample " + fraction + " is not a fraction; give one above 0 and up to 1, such as 0.1");
    }
  }

  /** The top ten, judged at Spark's default number of partitions. */
  public static KeyScan of(String path, List<String> columns, double fraction, long seed) {
    return new KeyScan(path, columns, DEFAULT_TOP, DEFAULT_PARTITIONS, fraction, seed);
  }
}
