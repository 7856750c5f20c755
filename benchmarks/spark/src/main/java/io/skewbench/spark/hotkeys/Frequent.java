package io.skewbench.spark.hotkeys;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What a sketch knows of some rows, in a form that travels between JVMs; the library's own differs
 * between the versions that Spark bundles. Among the counted rows a key occurs at most {@code
 * error} times more than its listed count, which is 0 if it is not listed.
 *
 * <p>It is a class because Kryo, which many clusters choose, cannot serialise a record.
 */
final class Frequent implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The place of these rows in the table, so that merges have a fixed order. */
  final int part;

  final long rows;
  final long counted;
  final long error;
  final PairSketch pairs;

  /** Length, key and count for each key: one array serialises far faster than its entries. */
  private final byte[] packed;

  /** A key and its guaranteed count. */
  record Entry(KeyBytes key, long count) {}

  Frequent(int part, long rows, long counted, long error, PairSketch pairs, List<Entry> entries) {
    this.part = part;
    this.rows = rows;
    this.counted = counted;
    this.error = error;
    this.pairs = pairs;
    ByteBuffer out =
        ByteBuffer.allocate(
            entries.stream()
                .mapToInt(e -> Integer.BYTES + e.key().bytes().length + Long.BYTES)
                .sum());
    for (Entry entry : entries) {
      out.putInt(entry.key().bytes().length).put(entry.key().bytes()).putLong(entry.count());
    }
    packed = out.array();
  }

  /** Errors add up, as in the library's own merge. */
  static Frequent merge(int part, Iterable<Frequent> parts, int size) {
    List<Frequent> ordered = new ArrayList<>();
    parts.forEach(ordered::add);
    ordered.sort(Comparator.comparingInt(next -> next.part));
    BytesSketch sketch = new BytesSketch(size);
    PairSketch pairs = new PairSketch();
    long rows = 0;
    long counted = 0;
    long error = 0;
    for (Frequent next : ordered) {
      next.entries().forEach(entry -> sketch.add(entry.key(), entry.count()));
      rows += next.rows;
      counted += next.counted;
      error += next.error;
      pairs.add(next.pairs);
    }
    return new Frequent(part, rows, counted, error + sketch.error(), pairs, sketch.entries());
  }

  List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    ByteBuffer in = ByteBuffer.wrap(packed);
    while (in.hasRemaining()) {
      byte[] key = new byte[in.getInt()];
      in.get(key);
      entries.add(new Entry(new KeyBytes(key), in.getLong()));
    }
    return entries;
  }
}
