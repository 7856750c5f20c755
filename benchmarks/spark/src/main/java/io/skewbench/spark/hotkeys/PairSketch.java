package io.skewbench.spark.hotkeys;

import io.skewbench.datagen.keys.Mix;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * Estimates the rows of a self-join, the sum of all keys' squared counts, to about 2%. Each key
 * adds to or takes from one counter, as its hash says, so that the products of different keys
 * cancel in the counters' squares.
 */
final class PairSketch implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int BITS = 12;

  private final long[] counters = new long[1 << BITS];
  private long rows;

  void add(long key, long times) {
    long hash = Mix.bits(0, key);
    counters[(int) (hash >>> (Long.SIZE - BITS))] += (hash & 1) == 0 ? times : -times;
    rows += times;
  }

  void add(PairSketch other) {
    Arrays.setAll(counters, i -> counters[i] + other.counters[i]);
    rows += other.rows;
  }

  /** A row is in the sample with this chance, and two different rows with its square. */
  double pairs(double fraction) {
    double inSample = LongStream.of(counters).mapToDouble(sum -> (double) sum * (double) sum).sum();
    return Math.max(0, inSample - (double) rows) / fraction / fraction + (double) rows / fraction;
  }
}
