package io.skewbench.spark.answers;

import java.util.Arrays;

/** The finite floating-point numbers of a row, gathered without allocating. */
final class Floats {
  /** Cells of a grid are 2<sup>20</sup> doubles wide: at most 2.3 parts in ten billion. */
  private static final int CELL_BITS = 20;

  /** Two grids, half a cell apart, with no border near a round number. */
  private static final long[] OFFSETS = {0x3c6ef, 0xbc6ef};

  static final int GRIDS = OFFSETS.length;

  private double[] values = new double[8];
  private int size;

  /** Returns the number's exact part: the same for all that are finite. */
  long add(double value) {
    if (!Double.isFinite(value)) {
      return Double.doubleToLongBits(value);
    }
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
    }
    // Adding zero turns -0 into 0.
    values[size++] = value + 0.0;
    return 0;
  }

  int size() {
    return size;
  }

  void clear() {
    size = 0;
  }

  double[] takeFrom(int start) {
    double[] taken = Arrays.copyOfRange(values, start, size);
    size = start;
    return taken;
  }

  /**
   * Chains to a hash the grid cells of the numbers from {@code start} on. Equal cells prove numbers
   * close; others prove nothing.
   */
  long snapped(long hash, int start, int grid) {
    for (int index = start; index < size; index++) {
      hash =
          Cell.chain(
              hash, (Double.doubleToRawLongBits(values[index]) + OFFSETS[grid]) >> CELL_BITS);
    }
    return hash;
  }
}
