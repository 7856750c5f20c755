package io.skewbench.datagen.tables;

import io.skewbench.datagen.keys.KeySampler;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;

/** A column's name, and its value in any row. */
public sealed interface Column {
  String name();

  /** 64-bit integers. In a nullable column, {@link KeySampler#NULL} is null. */
  record Longs(String name, boolean nullable, LongUnaryOperator values) implements Column {
    public long at(long row) {
      return values.applyAsLong(row);
    }

    public boolean isNull(long value) {
      return nullable && value == KeySampler.NULL;
    }
  }

  /** ASCII text without commas, quotes or line breaks. */
  record Text(String name, LongFunction<String> values) implements Column {
    public String at(long row) {
      return values.apply(row);
    }
  }
}
