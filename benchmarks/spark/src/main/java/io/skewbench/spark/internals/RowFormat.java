package io.skewbench.spark.internals;

import io.skewbench.datagen.tables.Table;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.execution.UnsafeRowSerializer;
import org.apache.spark.unsafe.types.UTF8String;

/** The rows of a table in the form that a shuffle's serializer takes. */
public enum RowFormat {
  /** Spark SQL's own, which its serializer only copies. */
  SQL,
  /** Objects, as an RDD holds them. */
  KRYO,
  JAVA;

  public List<Object> rows(Table table) {
    return LongStream.range(0, table.rows())
        .mapToObj(row -> table.columns().stream().map(column -> column.cell(row)).toArray())
        .<Object>map(cells -> this == SQL ? binary(cells) : RowFactory.create(cells))
        .toList();
  }

  Serializer serializer(int columns, SparkConf conf) {
    return switch (this) {
      case SQL -> new UnsafeRowSerializer(columns, null);
      case KRYO -> new KryoSerializer(conf);
      case JAVA -> new JavaSerializer(conf);
    };
  }

  private static UnsafeRow binary(Object[] cells) {
    UnsafeRowWriter row = new UnsafeRowWriter(cells.length);
    row.resetRowWriter();
    for (int column = 0; column < cells.length; column++) {
      if (cells[column] instanceof Long number) {
        row.write(column, number.longValue());
      } else if (cells[column] instanceof String text) {
        row.write(column, UTF8String.fromString(text));
      } else {
        row.setNullAt(column);
      }
    }
    return row.getRow().copy();
  }
}
