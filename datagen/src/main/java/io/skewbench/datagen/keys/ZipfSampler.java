package io.skewbench.datagen.keys;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Exact Zipf for any exponent from 0, in at most 4,096 table entries whatever the number of keys.
 *
 * <p>Keys are grouped into buckets no wider than 1/128 of their first key, so probability is nearly
 * flat within one. An alias table picks a bucket as if it were flat, a key is drawn evenly from it,
 * and rejection removes the excess. Only about one draw in a hundred needs a power.
 */
final class ZipfSampler implements KeySampler {
  private static final int NARROWNESS = 128;
  private static final int SLOT_BITS = 12;
  private static final int SLOTS = 1 << SLOT_BITS;
  private static final double COIN_RANGE = 0x1p52;
  private static final int ACCEPT_RANGE = 1 << 24;

  private final long stream;
  private final double exponent;
  private final int[] first = new int[SLOTS];
  private final int[] width = new int[SLOTS];
  private final int[] surelyAccepted = new int[SLOTS];
  private final long[] keep = new long[SLOTS];
  private final int[] alias = new int[SLOTS];

  ZipfSampler(long keys, double exponent, long stream) {
    this.stream = stream;
    this.exponent = exponent;
    double[] weight = new double[SLOTS];
    int bucket = 0;
    for (long key = 1; key <= keys; key += width[bucket++]) {
      first[bucket] = (int) key;
      width[bucket] = (int) Math.min(Math.max(1, key / NARROWNESS), keys - key + 1);
      weight[bucket] = width[bucket] * StrictMath.pow((double) key, -exponent);
      surelyAccepted[bucket] = (int) acceptance(bucket, key + width[bucket] - 1);
    }
    buildAliases(weight);
  }

  @Override
  public long key(long row) {
    long bits = Mix.bits(stream, row);
    while (true) {
      int slot = (int) bits & (SLOTS - 1);
      // Without a branch, which would be mispredicted about every other draw.
      int kept = (int) (((bits >>> SLOT_BITS) - keep[slot]) >> 63);
      int bucket = (slot & kept) | (alias[slot] & ~kept);
      long within = Mix.bits(bits, 0);
      long key = first[bucket] + Mix.below(within, width[bucket]);
      int coin = (int) within & (ACCEPT_RANGE - 1);
      if (coin < surelyAccepted[bucket] || coin < acceptance(bucket, key)) {
        return key;
      }
      bits = Mix.bits(bits, 1);
    }
  }

  /** StrictMath, so that tables are the same on every machine. */
  private double acceptance(int bucket, long key) {
    return ACCEPT_RANGE * StrictMath.pow((double) first[bucket] / key, exponent);
  }

  /** Vose's method: each light slot is filled up from a heavy one. */
  private void buildAliases(double[] weight) {
    double mean = Arrays.stream(weight).sum() / SLOTS;
    Deque<Integer> light = new ArrayDeque<>();
    Deque<Integer> heavy = new ArrayDeque<>();
    for (int slot = 0; slot < SLOTS; slot++) {
      keep[slot] = (long) COIN_RANGE;
      (weight[slot] < mean ? light : heavy).push(slot);
    }
    while (!light.isEmpty() && !heavy.isEmpty()) {
      int slot = light.pop();
      int donor = heavy.pop();
      keep[slot] = (long) (weight[slot] / mean * COIN_RANGE);
      alias[slot] = donor;
      weight[donor] -= mean - weight[slot];
      (weight[donor] < mean ? light : heavy).push(donor);
    }
  }
}
