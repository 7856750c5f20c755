package io.skewbench.spark.internals;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.hash.Murmur3_x86_32;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Rows of one schema as the bytes by which Spark groups them: equal rows give equal bytes. */
public final class RowBytes {
  private final StructType schema;
  private @Nullable UnsafeProjection projection;

  public RowBytes(StructType schema) {
    this.schema = schema;
  }

  public static int hash(byte[] row) {
    return Murmur3_x86_32.hashUnsafeWords(row, Platform.BYTE_ARRAY_OFFSET, row.length, 0);
  }

  /** A fresh array. */
  public byte[] of(InternalRow row) {
    if (projection == null) {
      projection = UnsafeProjection.create(schema);
    }
    return projection.apply(row).copy().getBytes();
  }

  /** The row of a schema with one int or long column. */
  public byte[] ofWholeNumber(@Nullable Long value) {
    byte[] bytes = new byte[2 * Long.BYTES];
    UnsafeRow row = row(bytes);
    if (value == null) {
      row.setNullAt(0);
    } else if (schema.fields()[0].dataType().equals(DataTypes.IntegerType)) {
      row.setInt(0, value.intValue());
    } else {
      row.setLong(0, value);
    }
    return bytes;
  }

  public boolean hasNull(byte[] bytes) {
    return row(bytes).anyNull();
  }

  /** Each value as SQL casts it to a string; binary in hexadecimal. */
  public List<@Nullable String> text(byte[] bytes, String timeZone) {
    UnsafeRow row = row(bytes);
    List<@Nullable String> values = new ArrayList<>();
    for (int i = 0; i < schema.size(); i++) {
      DataType type = schema.fields()[i].dataType();
      if (row.isNullAt(i)) {
        values.add(null);
      } else if (type.equals(DataTypes.BinaryType)) {
        values.add(HexFormat.of().formatHex(row.getBinary(i)));
      } else {
        BoundReference value = new BoundReference(i, type, false);
        values.add(
            new Cast(value, DataTypes.StringType, Option.apply(timeZone)).eval(row).toString());
      }
    }
    return values;
  }

  private UnsafeRow row(byte[] bytes) {
    UnsafeRow row = new UnsafeRow(schema.size());
    row.pointTo(bytes, bytes.length);
    return row;
  }
}
