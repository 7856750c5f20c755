package io.skewbench.spark.hotkeys;

import java.util.SplittableRandom;

/**
 * Picks each row independently with the same chance, so the order of the rows cannot bias a count.
 * It draws the gaps between picks, not a number for every row.
 */
final class RowSampler {
  private static final double LONGEST_GAP = 1e18;

  private final SplittableRandom random;
  private final boolean all;
  private final double meanGap;
  private long gap;

  RowSampler(double fraction, long seed, int part) {
    random = new SplittableRandom(new SplittableRandom(seed).nextLong() + part).split();
    all = fraction == 1;
    meanGap = -1 / Math.log1p(-fraction);
    gap = nextGap();
  }

  boolean picksNext() {
    if (gap-- > 0) {
      return false;
    }
    gap = nextGap();
    return true;
  }

  /** Writes the places of the picks among the next {@code rows} rows, and gives their number. */
  int pick(int rows, int[] picks) {
    int size = 0;
    long row = gap;
    for (; row < rows; row += 1 + nextGap()) {
      picks[size++] = (int) row;
    }
    gap = row - rows;
    return size;
  }

  private long nextGap() {
    return all ? 0 : (long) Math.min(LONGEST_GAP, random.nextExponential() * meanGap);
  }
}
