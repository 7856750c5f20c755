package io.skewbench.datagen.keys;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.SortedMap;

/**
 * Gives named keys exact shares of the rows, and the other rows to another sampler.
 *
 * <p>Rows come in blocks of 10^d, where d is the number of decimals in the shares. Each block is
 * walked with a golden-ratio stride from a seeded start, so a whole block holds each share exactly
 * and a part of one is off by a few rows at most.
 */
final class ExactShares implements KeySampler {
  private final long[] keys;
  private final long[] ends;
  private final long block;
  private final long stride;
  private final long stream;
  private final KeySampler rest;

  ExactShares(SortedMap<Long, BigDecimal> shares, long stream, KeySampler rest) {
    this.stream = stream;
    this.rest = rest;
    int decimals =
        Math.max(2, shares.values().stream().mapToInt(BigDecimal::scale).max().orElse(0));
    block = BigInteger.TEN.pow(decimals).longValueExact();
    // A last digit of 3 leaves the stride no factor in common with the block.
    stride = Math.round(block * 0.0618033988749895) * 10 + 3;
    keys = shares.keySet().stream().mapToLong(key -> key).toArray();
    ends =
        shares.values().stream()
            .mapToLong(share -> share.movePointRight(decimals).longValueExact())
            .toArray();
    Arrays.parallelPrefix(ends, Long::sum);
  }

  @Override
  public long key(long row) {
    long position =
        (row % block * stride + Mix.below(Mix.bits(stream, row / block), block)) % block;
    for (int named = 0; named < ends.length; named++) {
      if (position < ends[named]) {
        return keys[named];
      }
    }
    return rest.key(row);
  }
}
