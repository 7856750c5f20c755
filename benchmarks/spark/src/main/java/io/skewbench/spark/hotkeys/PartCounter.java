package io.skewbench.spark.hotkeys;

import io.skewbench.spark.internals.DictionaryCodes;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** One task's work: samples its rows and feeds them to a sketch. */
final class PartCounter {
  private static final int MOST_CODES = 1 << 20;

  private final int part;
  private final RowSketch sketch;
  private final RowSampler sampler;
  private long rows;
  private long counted;
  private int[] picks = new int[0];
  private int[] codes = new int[0];
  private int[] timesByCode = new int[0];

  PartCounter(int part, RowSketch sketch, RowSampler sampler) {
    this.part = part;
    this.sketch = sketch;
    this.sampler = sampler;
  }

  void addRow(InternalRow row) {
    rows++;
    if (sampler.picksNext()) {
      counted++;
      sketch.add(row, 1);
    }
  }

  void addBatch(ColumnarBatch batch) {
    if (picks.length < batch.numRows()) {
      picks = new int[batch.numRows()];
      codes = new int[batch.numRows()];
    }
    int size = sampler.pick(batch.numRows(), picks);
    rows += batch.numRows();
    counted += size;
    if (DictionaryCodes.assign(batch, picks, size, codes, MOST_CODES)) {
      addByCode(batch, size);
    } else {
      addEach(batch, size);
    }
  }

  Frequent result() {
    return new Frequent(part, rows, counted, sketch.error(), sketch.pairs(), sketch.entries());
  }

  private void addEach(ColumnarBatch batch, int size) {
    for (int i = 0; i < size; i++) {
      sketch.add(batch.getRow(picks[i]), 1);
    }
  }

  /** Decodes and sketches each distinct key of the batch once. */
  private void addByCode(ColumnarBatch batch, int size) {
    if (timesByCode.length == 0) {
      timesByCode = new int[MOST_CODES];
    }
    int distinct = 0;
    for (int i = 0; i < size; i++) {
      // Moves each code's first row to the front.
      int code = codes[i];
      codes[distinct] = code;
      picks[distinct] = picks[i];
      distinct += timesByCode[code]++ == 0 ? 1 : 0;
    }
    for (int i = 0; i < distinct; i++) {
      sketch.add(batch.getRow(picks[i]), timesByCode[codes[i]]);
      timesByCode[codes[i]] = 0;
    }
  }
}
