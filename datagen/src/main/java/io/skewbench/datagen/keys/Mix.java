package io.skewbench.datagen.keys;

/** Counter-based randomness: any row's bits can be had without those of the rows before it. */
public final class Mix {
  private static final long GOLDEN = 0x9e3779b97f4a7c15L;

  private Mix() {}

  /** Element {@code index} of the SplitMix64 sequence that starts at {@code stream}. */
  public static long bits(long stream, long index) {
    long z = stream + (index + 1) * GOLDEN;
    z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }

  /** Scales random bits to 0 until {@code bound}. */
  public static long below(long bits, long bound) {
    return Math.multiplyHigh(bits >>> 1, bound << 1);
  }
}
