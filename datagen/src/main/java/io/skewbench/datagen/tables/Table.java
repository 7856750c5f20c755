package io.skewbench.datagen.tables;

import java.util.List;
import java.util.stream.LongStream;

/** Rows 0 until {@code rows} of some columns. */
public record Table(String name, long rows, List<Column> columns) {

  public Column.Longs longs(String column) {
    return (Column.Longs) column(column);
  }

  public Column column(String column) {
    return columns.stream()
        .filter(candidate -> candidate.name().equals(column))
        .findFirst()
        .orElseThrow();
  }

  /** The rows of one of several nearly equal parts. */
  public LongStream part(int part, int parts) {
    return LongStream.range(rows * part / parts, rows * (part + 1) / parts);
  }
}
