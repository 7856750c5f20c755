package io.skewbench.core.stages;

/**
 * The one definition of skew, for tasks, partitions and keys alike: a part is skewed when it holds
 * three times what a typical part holds.
 */
public final class Skew {
  /** Below AQE's default factor of 5, so that a partition that AQE just misses is explained too. */
  public static final int FACTOR = 3;

  private Skew() {}

  /** Whether a part is skewed, in any unit: bytes, rows or time. */
  public static boolean exceeds(double part, double typical) {
    return part > 0 && part >= FACTOR * typical;
  }

  /**
   * Whether a key skews the partition that it falls into, and alone exceeds a fair share of all
   * rows. A typical partition is an even share of the lesser keys' rows, and at least one row.
   *
   * @param restRows the rows of this key and of all lesser ones
   */
  public static boolean isHot(long keyRows, long restRows, long allRows, int partitions) {
    double typical = Math.max(1, (double) (restRows - keyRows) / partitions);
    return keyRows > allRows / partitions && exceeds(keyRows + typical, typical);
  }
}
