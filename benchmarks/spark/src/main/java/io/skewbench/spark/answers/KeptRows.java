package io.skewbench.spark.answers;

import static org.apache.spark.sql.functions.aggregate;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.shiftright;
import static org.apache.spark.sql.functions.xxhash64;

import io.skewbench.spark.internals.sql.Promise;
import io.skewbench.spark.internals.sql.QueryPlans;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * An answer's rows in Parquet, taken apart into hashes, floating-point numbers and text to show. In
 * this form any type can be stored, and compared by any release of Spark.
 */
record KeptRows(Promise promise) implements Serializable {
  /** Ascends in the order of the answer. */
  static final String PLACE = "place";

  static final String TEXT = "text";

  private static final int ROW_BITS = 40;
  private static final int LONGEST_TEXT = 60;
  private static final double DOUBLE_ROUNDING = 1e-9;
  private static final double SINGLE_ROUNDING = 5e-7;

  /** Runs the query. */
  void write(Dataset<Row> query, String folder) {
    StructType schema = query.schema();
    String zone = query.sparkSession().conf().get("spark.sql.session.timeZone");
    query
        .sparkSession()
        .createDataFrame(
            QueryPlans.rows(query).mapPartitions(rows -> takenApart(rows, schema, zone)), layout())
        .write()
        .mode("overwrite")
        .parquet(folder);
  }

  Dataset<Row> read(SparkSession session, String folder) {
    return session.read().schema(layout()).parquet(folder);
  }

  /** The columns that pass a test. */
  List<Integer> columns(Predicate<Promise.Field> test) {
    return IntStream.range(0, promise.fields().size())
        .filter(column -> test.test(field(column)))
        .boxed()
        .toList();
  }

  Promise.Field field(int column) {
    return promise.fields().get(column);
  }

  List<String> names(List<Integer> columns) {
    return columns.stream().map(column -> field(column).name()).toList();
  }

  /** A hash without the column's floating-point numbers. */
  Column exact(int column) {
    return col("exact" + column);
  }

  /** A hash with those numbers snapped to a fine grid. */
  Column snapped(int column) {
    return field(column).floating() ? col("snapped" + column) : exact(column);
  }

  /** A hash of all in the column that rounding does not touch. */
  Column steady(int column) {
    return field(column).summed() ? exact(column) : snapped(column);
  }

  Column floats(int column) {
    return col("floats" + column);
  }

  Column total(int column) {
    return aggregate(floats(column), lit(0.0), Column::plus);
  }

  /** The share of its size by which a number in this column may differ. */
  double rounding(int column) {
    return field(column).precision() == Promise.Precision.SINGLE
        ? SINGLE_ROUNDING
        : DOUBLE_ROUNDING;
  }

  static Column hash(List<Integer> columns, Function<Integer, Column> part) {
    return xxhash64(
        Stream.concat(Stream.of(lit(0)), columns.stream().map(part)).toArray(Column[]::new));
  }

  /** A hash cut short enough to be added up over any answer without overflow. */
  static Column addable(Column hash) {
    return shiftright(hash, 32);
  }

  private StructType layout() {
    StructType layout = new StructType().add(PLACE, "long").add(TEXT, "array<string>");
    for (int column = 0; column < promise.fields().size(); column++) {
      layout = layout.add("exact" + column, "long");
      if (field(column).floating()) {
        layout = layout.add("snapped" + column, "long").add("floats" + column, "array<double>");
      }
    }
    return layout;
  }

  private Iterator<Row> takenApart(Iterator<InternalRow> rows, StructType schema, String zone) {
    Cell[] cells = Cell.of(schema, promise);
    Cast[] texts = new Cast[cells.length];
    Arrays.setAll(
        texts,
        column ->
            new Cast(
                new BoundReference(column, schema.fields()[column].dataType(), true),
                DataTypes.StringType,
                Option.apply(zone)));
    Floats floats = new Floats();
    return new Iterator<>() {
      private long place = (long) TaskContext.getPartitionId() << ROW_BITS;

      @Override
      public boolean hasNext() {
        return rows.hasNext();
      }

      @Override
      public Row next() {
        InternalRow row = rows.next();
        String[] text = new String[cells.length];
        List<Object> values = new ArrayList<>(List.of(place++, text));
        for (int column = 0; column < cells.length; column++) {
          text[column] = shown(texts[column], row);
          long hash = cells[column].read(row, column, floats);
          values.add(hash);
          if (field(column).floating()) {
            values.add(floats.snapped(hash, 0, 0));
            values.add(floats.takeFrom(0));
          }
        }
        return RowFactory.create(values.toArray());
      }
    };
  }

  /** Strings are quoted, so that an empty one, a space and NULL can be told apart. */
  private static String shown(Cast text, InternalRow row) {
    Object value = text.eval(row);
    String brief = value == null ? "NULL" : StringUtils.abbreviate(value.toString(), LONGEST_TEXT);
    return value != null && text.child().dataType() instanceof StringType
        ? "'" + brief + "'"
        : brief;
  }
}
