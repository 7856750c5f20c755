package io.skewbench.spark.tuning;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skewbench.datagen.keys.Mix;
import io.skewbench.spark.internals.Execution;
import io.skewbench.spark.jobs.Digest;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.XXH64;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * An answer of any size in a few kilobytes, equal for the same rows and multiplicities in any
 * order.
 *
 * <p>All but floating-point values are hashed exactly. Those cannot be rounded and hashed, since
 * two close values may round apart. Instead each row adds a unit vector to the bucket of its exact
 * hash, at an angle that turns smoothly with the logarithms of its floats. Rounding barely moves a
 * bucket's sum; a changed, swapped or misplaced value does.
 */
final class Fingerprint implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int BUCKETS = 1024;
  private static final double DOUBLE_ROUNDING = 1e-9;
  private static final double FLOAT_ROUNDING = 1e-6;

  /**
   * For each column, the size below which a float's error counts as absolute: a sum may cancel to
   * nearly 0.
   */
  private final double[] scales;

  private final double[] largest;
  private final HashMap<Integer, Bucket> buckets = new HashMap<>();
  private Digest exact = Digest.EMPTY;

  private transient double angle;
  private transient double slack;

  private record Bucket(double x, double y, double slack) implements Serializable {
    static final Bucket EMPTY = new Bucket(0, 0, 0);

    Bucket plus(Bucket other) {
      return new Bucket(x + other.x, y + other.y, slack + other.slack);
    }

    boolean near(Bucket other) {
      return Math.hypot(x - other.x, y - other.y) <= slack + other.slack;
    }
  }

  private Fingerprint(double[] scales) {
    this.scales = scales;
    this.largest = new double[scales.length];
  }

  /**
   * The reference answer. A column whose floats are all below 1 costs a second run, at their own
   * scale.
   */
  static Fingerprint reference(Supplier<Execution> query) {
    Execution first = query.get();
    double[] ones = DoubleStream.generate(() -> 1).limit(first.schema().size()).toArray();
    Fingerprint coarse = take(first, ones);
    double[] scales =
        DoubleStream.of(coarse.largest)
            .map(size -> size > DOUBLE_ROUNDING && size < 1 ? size : 1)
            .toArray();
    return Arrays.equals(scales, ones) ? coarse : take(query.get(), scales);
  }

  long rows() {
    return exact.rows();
  }

  /** Runs another query, and says how its answer differs from this one, if it does. */
  Optional<String> difference(Execution query) {
    if (query.schema().size() != scales.length) {
      return Optional.of(query.schema().size() + " columns instead of " + scales.length);
    }
    Fingerprint other = take(query, scales);
    if (other.rows() != rows()) {
      return Optional.of(
          String.format(Locale.ROOT, "%,d rows instead of %,d", other.rows(), rows()));
    } else if (!other.exact.equals(exact)) {
      return Optional.of("as many rows, but other values");
    }
    boolean near =
        buckets.entrySet().stream()
            .allMatch(
                bucket ->
                    bucket
                        .getValue()
                        .near(other.buckets.getOrDefault(bucket.getKey(), Bucket.EMPTY)));
    return near
        ? Optional.empty()
        : Optional.of("floating-point values that differ by more than rounding");
  }

  private static Fingerprint take(Execution query, double[] scales) {
    StructType schema = query.schema();
    Fingerprint whole = new Fingerprint(scales);
    query
        .fold(
            rows -> {
              Fingerprint part = new Fingerprint(scales);
              rows.forEachRemaining(row -> part.add(row, schema));
              return part;
            })
        .forEach(whole::merge);
    return whole;
  }

  private void merge(Fingerprint part) {
    exact = exact.plus(part.exact);
    part.buckets.forEach((index, bucket) -> buckets.merge(index, bucket, Bucket::plus));
    Arrays.setAll(largest, column -> Math.max(largest[column], part.largest[column]));
  }

  private void add(InternalRow row, StructType schema) {
    angle = 0;
    slack = 0;
    long hash = 0;
    for (int column = 0; column < scales.length; column++) {
      DataType type = schema.fields()[column].dataType();
      hash = Mix.bits(hash, hash(row.get(column, type), type, column, Mix.bits(0, column)));
    }
    exact = exact.plus(new Digest(1, hash));
    if (slack > 0) {
      double turned = angle + fraction(hash) * 2 * Math.PI;
      buckets.merge(
          (int) hash & (BUCKETS - 1),
          new Bucket(Math.cos(turned), Math.sin(turned), slack),
          Bucket::plus);
    }
  }

  /** Numbers hash by value, so that a rewrite may widen an integer or a decimal. */
  private long hash(@Nullable Object value, DataType type, int column, long place) {
    if (value == null) {
      return Long.MIN_VALUE;
    } else if (value instanceof Double || value instanceof Float) {
      return turn(
          ((Number) value).doubleValue(),
          value instanceof Float ? FLOAT_ROUNDING : DOUBLE_ROUNDING,
          column,
          place);
    } else if (value instanceof Number whole) {
      return whole.longValue();
    } else if (value instanceof Decimal decimal) {
      var number = decimal.toJavaBigDecimal().stripTrailingZeros();
      return number.scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE
          ? number.longValue()
          : hash(number.toString().getBytes(UTF_8));
    } else if (value instanceof InternalRow struct && type instanceof StructType fields) {
      return inOrder(
          fields.size(), index -> fields.fields()[index].dataType(), struct::get, column, place);
    } else if (value instanceof ArrayData array && type instanceof ArrayType of) {
      return inOrder(array.numElements(), index -> of.elementType(), array::get, column, place);
    } else if (value instanceof MapData map && type instanceof MapType of) {
      long sum = 0;
      for (int entry = 0; entry < map.numElements(); entry++) {
        long key =
            Mix.bits(1, hash(map.keyArray().get(entry, of.keyType()), of.keyType(), column, place));
        sum +=
            Mix.bits(
                key,
                hash(
                    map.valueArray().get(entry, of.valueType()),
                    of.valueType(),
                    column,
                    Mix.bits(place, key)));
      }
      return sum;
    }
    return hash(
        value instanceof UTF8String text
            ? text.getBytes()
            : value instanceof byte[] bytes ? bytes : value.toString().getBytes(UTF_8));
  }

  private long inOrder(
      int size,
      IntFunction<DataType> types,
      BiFunction<Integer, DataType, @Nullable Object> values,
      int column,
      long place) {
    long hash = size;
    for (int index = 0; index < size; index++) {
      DataType type = types.apply(index);
      hash = Mix.bits(hash, hash(values.apply(index, type), type, column, Mix.bits(place, index)));
    }
    return hash;
  }

  /**
   * Turns the row's angle by a float, at a rate of its place's own. NaN and the infinities hash
   * exactly.
   */
  private long turn(double value, double rounding, int column, long place) {
    if (!Double.isFinite(value)) {
      return Double.doubleToLongBits(value);
    }
    double rate = 1 + fraction(place);
    double logarithm = Math.log(Math.abs(value) + scales[column]) - Math.log(scales[column]);
    angle += rate * Math.copySign(logarithm, value);
    slack += rate * rounding;
    largest[column] = Math.max(largest[column], Math.abs(value));
    return Long.MAX_VALUE;
  }

  private static long hash(byte[] bytes) {
    return XXH64.hashUnsafeBytes(bytes, Platform.BYTE_ARRAY_OFFSET, bytes.length, 0);
  }

  private static double fraction(long bits) {
    return (bits >>> 11) * 0x1p-53;
  }
}
