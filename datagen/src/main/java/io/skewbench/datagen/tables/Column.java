package io.skewbench.datagen.tables;

import io.skewbench.datagen.keys.KeySampler;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A column's name, and its value in any row. */
public sealed interface Column {
  String name();

  /** A {@code Long}, a {@code String} or null. */
  @Nullable Object cell(long row);

  /** 64-bit integers. In a nullable column, {@link KeySampler#NULL} is null. */
  record Longs(String name, boolean nullable, LongUnaryOperator values) implements Column {
    public long at(long row) {
      return values.applyAsLong(row);
    }

    @Override
    public @Nullable Long cell(long row) {
      long value = at(row);
      return isNull(value) ? null : value;
    }

    public boolean isNull(long value) {
      return nullable && value == KeySampler.NULL;
    }
  }

  /** ASCII text without commas, quotes or line breaks. */
  record Text(String name, LongFunction<String> values) implements Column {
    @Override
    public String cell(long row) {
      return values.apply(row);
    }
  }
}
