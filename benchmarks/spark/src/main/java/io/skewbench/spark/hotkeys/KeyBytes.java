package io.skewbench.spark.hotkeys;

import io.skewbench.spark.internals.RowBytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A key of any type and number of columns. It keeps its hash, which a sketch asks for often. */
final class KeyBytes implements Comparable<KeyBytes> {
  private final byte[] bytes;
  private final int hash;

  KeyBytes(byte[] bytes) {
    this.bytes = bytes;
    this.hash = RowBytes.hash(bytes);
  }

  byte[] bytes() {
    return bytes;
  }

  @Override
  public int compareTo(KeyBytes other) {
    return Arrays.compareUnsigned(bytes, other.bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KeyBytes key && hash == key.hash && Arrays.equals(bytes, key.bytes);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
