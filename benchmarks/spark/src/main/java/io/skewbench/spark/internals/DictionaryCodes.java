package io.skewbench.spark.internals;

import java.util.Arrays;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Numbers rows by their Parquet dictionary entries, so that equal ones are found undecoded. */
public final class DictionaryCodes {
  private DictionaryCodes() {}

  /**
   * Gives the first {@code size} of {@code rows} a code each. Within a batch, rows with the same
   * code are equal.
   *
   * @return false if a column has no dictionary, or a code could reach {@code limit}
   */
  public static boolean assign(ColumnarBatch batch, int[] rows, int size, int[] codes, int limit) {
    Arrays.fill(codes, 0, size, 0);
    long span = 1;
    for (int c = 0; c < batch.numCols(); c++) {
      ColumnVector column = batch.column(c);
      if (column instanceof ConstantColumnVector) {
        continue;
      }
      if (!(column instanceof WritableColumnVector vector && vector.hasDictionary())) {
        return false;
      }
      WritableColumnVector ids = vector.getDictionaryIds();
      boolean nulls = vector.hasNull();
      int place = (int) span;
      int largest = 0;
      for (int i = 0; i < size; i++) {
        int digit = nulls && vector.isNullAt(rows[i]) ? 0 : ids.getDictId(rows[i]) + 1;
        codes[i] += digit * place;
        largest = Math.max(largest, digit);
      }
      span *= largest + 1L;
      if (span > limit) {
        return false;
      }
    }
    return true;
  }
}
