package io.skewbench.spark.jobs;

import io.skewbench.datagen.keys.Mix;
import java.io.Serializable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row count and a checksum that ignores row order, but not a lost, repeated or altered row. */
public record Digest(long rows, long checksum) implements Serializable {
  public static final Digest EMPTY = new Digest(0, 0);

  /** One row, whose cells are longs, strings or null. */
  public static Digest row(@Nullable Object... cells) {
    long hash = 0;
    for (Object cell : cells) {
      hash =
          Mix.bits(
              hash,
              cell == null
                  ? Long.MIN_VALUE
                  : cell instanceof Long number ? number : cell.toString().hashCode());
    }
    return new Digest(1, hash);
  }

  public static Digest of(Stream<Digest> parts) {
    return parts.reduce(EMPTY, Digest::plus);
  }

  public Digest plus(Digest other) {
    return new Digest(rows + other.rows, checksum + other.checksum);
  }
}
