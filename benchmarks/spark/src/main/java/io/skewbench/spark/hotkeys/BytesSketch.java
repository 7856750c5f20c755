package io.skewbench.spark.hotkeys;

import java.util.List;
import java.util.stream.Stream;
import org.apache.datasketches.frequencies.ErrorType;
import org.apache.datasketches.frequencies.ItemsSketch;

/** A frequent-items sketch of encoded keys. */
final class BytesSketch {
  private final ItemsSketch<KeyBytes> sketch;

  BytesSketch(int size) {
    sketch = new ItemsSketch<>(size);
  }

  void add(KeyBytes key, long times) {
    sketch.update(key, times);
  }

  long error() {
    return sketch.getMaximumError();
  }

  List<Frequent.Entry> entries() {
    return Stream.of(sketch.getFrequentItems(ErrorType.NO_FALSE_NEGATIVES))
        .map(row -> new Frequent.Entry(row.getItem(), row.getLowerBound()))
        .toList();
  }
}
