package io.skewbench.core.hotkeys;

import io.skewbench.core.Refusal;
import java.io.File;
import java.util.List;

/**
 * A request to count a table's most frequent keys.
 *
 * @param path an absolute path, a URI or a table's name
 * @param partitions of the shuffle in question; every key above their fair share is reported
 * @param fraction each row's chance of being counted; 1 counts all
 */
public record KeyScan(
    String path, List<String> columns, int top, int partitions, double fraction, long seed) {
  /** The setting that names the encoding of the user's text files, if that is not UTF-8. */
  public static final String ENCODING = "spark.skewbench.encoding";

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

  /** Whether it has the form of {@code catalog.database.table}, and no file here is so called. */
  public static boolean isTableName(String text) {
    return text.matches("(\\w++|`[^`]++`)(\\.(\\w++|`[^`]++`))*+") && !new File(text).exists();
  }

  /** The top ten, judged at Spark's default number of partitions. */
  public static KeyScan of(String path, List<String> columns, double fraction, long seed) {
    return new KeyScan(path, columns, DEFAULT_TOP, DEFAULT_PARTITIONS, fraction, seed);
  }
}
