package io.skewbench.spark.answers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skewbench.datagen.keys.Mix;
import io.skewbench.spark.internals.sql.Promise;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.DoubleStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.XXH64;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.unsafe.Platform;

/**
 * Takes a value apart into a hash of all that is exact in it, and its finite floating-point
 * numbers. Numbers hash by value, whatever their width.
 */
@FunctionalInterface
interface Cell {
  long NULL = 0x6a09e667f3bcc909L;

  /** The hash. The floating-point numbers are added to {@code floats}. */
  long read(SpecializedGetters row, int index, Floats floats);

  /** A reader for each column. */
  static Cell[] of(StructType schema, Promise promise) {
    Cell[] cells = new Cell[schema.size()];
    Arrays.setAll(
        cells, column -> of(schema.fields()[column].dataType(), promise.fields().get(column)));
    return cells;
  }

  private static Cell of(DataType type, Promise.Field field) {
    if (field.role() == Promise.Role.STAMP) {
      return (row, index, floats) -> row.isNullAt(index) ? NULL : 0;
    } else if (field.floating() && field.kind().equals(Promise.EXACT_NUMBER)) {
      return (row, index, floats) ->
          row.isNullAt(index)
              ? NULL
              : floats.add(Double.parseDouble(row.get(index, type).toString()));
    }
    return of(type, field.unordered(), "");
  }

  private static Cell of(DataType type, Set<String> unordered, String path) {
    Cell present = present(type, unordered, path);
    return (row, index, floats) -> row.isNullAt(index) ? NULL : present.read(row, index, floats);
  }

  private static Cell present(DataType type, Set<String> unordered, String path) {
    if (type instanceof LongType || type instanceof TimestampType) {
      return (row, index, floats) -> row.getLong(index);
    } else if (type instanceof IntegerType || type instanceof DateType) {
      return (row, index, floats) -> row.getInt(index);
    } else if (type instanceof DoubleType) {
      return (row, index, floats) -> floats.add(row.getDouble(index));
    } else if (type instanceof FloatType) {
      return (row, index, floats) -> floats.add(row.getFloat(index));
    } else if (type instanceof DecimalType decimal) {
      return (row, index, floats) ->
          number(row.getDecimal(index, decimal.precision(), decimal.scale()).toJavaBigDecimal());
    } else if (type instanceof StringType) {
      return unordered.contains(path)
          ? (row, index, floats) -> inAnyOrder(row.getUTF8String(index).getBytes())
          : (row, index, floats) -> XXH64.hashUTF8String(row.getUTF8String(index), 0);
    } else if (type instanceof BinaryType) {
      return (row, index, floats) -> bytes(row.getBinary(index));
    } else if (type instanceof UserDefinedType<?> custom) {
      return present(custom.sqlType(), unordered, path);
    } else if (type instanceof StructType struct) {
      Cell[] members = new Cell[struct.size()];
      Arrays.setAll(
          members,
          member ->
              of(struct.fields()[member].dataType(), unordered, path + Promise.member(member)));
      return (row, index, floats) -> {
        InternalRow value = row.getStruct(index, members.length);
        return inOrder(members.length, member -> members[member].read(value, member, floats));
      };
    } else if (type instanceof ArrayType array) {
      Cell item = of(array.elementType(), unordered, path + Promise.ITEM);
      boolean ordered = !unordered.contains(path);
      return (row, index, floats) -> {
        ArrayData items = row.getArray(index);
        IntToLongFunction each = at -> item.read(items, at, floats);
        return ordered
            ? inOrder(items.numElements(), each)
            : inAnyOrder(items.numElements(), each, floats);
      };
    } else if (type instanceof MapType map) {
      Cell key = of(map.keyType(), Set.of(), path);
      Cell value = of(map.valueType(), Set.of(), path);
      return (row, index, floats) -> {
        MapData entries = row.getMap(index);
        return inAnyOrder(
            entries.numElements(),
            at ->
                chain(
                    chain(0, key.read(entries.keyArray(), at, floats)),
                    value.read(entries.valueArray(), at, floats)),
            floats);
      };
    }
    return (row, index, floats) -> {
      Object value = row.get(index, type);
      return value instanceof Number whole
          ? whole.longValue()
          : bytes(value.toString().getBytes(UTF_8));
    };
  }

  /** The hash of a sequence, from that of its start and of its next item. */
  static long chain(long start, long next) {
    return Mix.bits(start, next);
  }

  private static long inOrder(int size, IntToLongFunction items) {
    long hash = Mix.bits(0, size);
    for (int index = 0; index < size; index++) {
      hash = chain(hash, items.applyAsLong(index));
    }
    return hash;
  }

  /**
   * The items' floating-point numbers are left sorted by item, so that equal sets give equal lists.
   */
  private static long inAnyOrder(int size, IntToLongFunction items, Floats floats) {
    List<Map.Entry<Long, double[]>> floating = new ArrayList<>();
    int before = floats.size();
    long sum = 0;
    for (int index = 0; index < size; index++) {
      long hash = Mix.bits(0, items.applyAsLong(index));
      sum += hash;
      if (floats.size() > before) {
        floating.add(Map.entry(hash, floats.takeFrom(before)));
      }
    }
    floating.sort(
        Map.Entry.<Long, double[]>comparingByKey()
            .thenComparing(Map.Entry::getValue, Arrays::compare));
    floating.forEach(item -> DoubleStream.of(item.getValue()).forEach(floats::add));
    return sum;
  }

  /** Text that was joined from a list without order is known only by its characters. */
  private static long inAnyOrder(byte[] text) {
    long sum = 0;
    for (byte each : text) {
      sum += Mix.bits(0, each);
    }
    return sum;
  }

  private static long number(BigDecimal value) {
    BigDecimal shortest = value.stripTrailingZeros();
    BigDecimal plain = shortest.scale() < 0 ? shortest.setScale(0) : shortest;
    long digits =
        plain.unscaledValue().bitLength() < Long.SIZE
            ? plain.unscaledValue().longValue()
            : bytes(plain.unscaledValue().toByteArray());
    return plain.scale() == 0 ? digits : chain(Mix.bits(0, plain.scale()), digits);
  }

  private static long bytes(byte[] bytes) {
    return XXH64.hashUnsafeBytes(bytes, Platform.BYTE_ARRAY_OFFSET, bytes.length, 0);
  }
}
