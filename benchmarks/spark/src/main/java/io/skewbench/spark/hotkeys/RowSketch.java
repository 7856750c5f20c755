package io.skewbench.spark.hotkeys;

import io.skewbench.spark.internals.RowBytes;
import java.util.ArrayList;
import java.util.List;
import org.apache.datasketches.frequencies.ErrorType;
import org.apache.datasketches.frequencies.LongsSketch;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Counts rows that consist of a key. */
sealed interface RowSketch {
  /** The row may be reused afterwards. */
  void add(InternalRow key, long times);

  long error();

  /** Of the keys without a NULL, which alone match in a join. */
  PairSketch pairs();

  List<Frequent.Entry> entries();

  static RowSketch of(StructType schema, int size) {
    DataType first = schema.fields()[0].dataType();
    boolean isInt = first.equals(DataTypes.IntegerType);
    return schema.size() == 1 && (isInt || first.equals(DataTypes.LongType))
        ? new WholeNumbers(new RowBytes(schema), isInt, size)
        : new AnyKeys(new RowBytes(schema), new BytesSketch(size), new PairSketch());
  }

  /** Copies each key. */
  record AnyKeys(RowBytes encoding, BytesSketch sketch, PairSketch pairs) implements RowSketch {
    @Override
    public void add(InternalRow key, long times) {
      KeyBytes bytes = new KeyBytes(encoding.of(key));
      sketch.add(bytes, times);
      if (!encoding.hasNull(bytes.bytes())) {
        pairs.add(bytes.hashCode(), times);
      }
    }

    @Override
    public long error() {
      return sketch.error();
    }

    @Override
    public List<Frequent.Entry> entries() {
      return sketch.entries();
    }
  }

  /** The usual key, one int or long, counted without allocating. */
  final class WholeNumbers implements RowSketch {
    private final RowBytes encoding;
    private final boolean isInt;
    private final LongsSketch sketch;
    private final PairSketch pairs = new PairSketch();
    private long nulls;

    private WholeNumbers(RowBytes encoding, boolean isInt, int size) {
      this.encoding = encoding;
      this.isInt = isInt;
      this.sketch = new LongsSketch(size);
    }

    @Override
    public void add(InternalRow key, long times) {
      if (key.isNullAt(0)) {
        nulls += times;
      } else {
        long number = isInt ? key.getInt(0) : key.getLong(0);
        sketch.update(number, times);
        pairs.add(number, times);
      }
    }

    @Override
    public PairSketch pairs() {
      return pairs;
    }

    @Override
    public long error() {
      return sketch.getMaximumError();
    }

    @Override
    public List<Frequent.Entry> entries() {
      List<Frequent.Entry> entries = new ArrayList<>();
      for (LongsSketch.Row row : sketch.getFrequentItems(ErrorType.NO_FALSE_NEGATIVES)) {
        entries.add(entry(row.getItem(), row.getLowerBound()));
      }
      // Counted exactly, but listed as the sketch would list it, so that one error fits all keys.
      if (nulls > error()) {
        entries.add(entry(null, nulls - error()));
      }
      return entries;
    }

    private Frequent.Entry entry(@Nullable Long key, long count) {
      return new Frequent.Entry(new KeyBytes(encoding.ofWholeNumber(key)), count);
    }
  }
}
