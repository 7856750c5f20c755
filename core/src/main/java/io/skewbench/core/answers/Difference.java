package io.skewbench.core.answers;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** How an answer differs from the reference. It holds none of the user's values. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Difference.Missing.class, name = "missing"),
  @JsonSubTypes.Type(value = Difference.Extra.class, name = "extra"),
  @JsonSubTypes.Type(value = Difference.ColumnCount.class, name = "column-count"),
  @JsonSubTypes.Type(value = Difference.ColumnName.class, name = "column-name"),
  @JsonSubTypes.Type(value = Difference.ColumnType.class, name = "column-type"),
  @JsonSubTypes.Type(value = Difference.RowCount.class, name = "row-count"),
  @JsonSubTypes.Type(value = Difference.Values.class, name = "values"),
  @JsonSubTypes.Type(value = Difference.Order.class, name = "order")
})
public sealed interface Difference {
  /** A query's result, a table's name, or the last name of a folder. */
  String output();

  /** The candidate does not make this output. */
  record Missing(String output) implements Difference {}

  /** Only the candidate makes this output. */
  record Extra(String output) implements Difference {}

  record ColumnCount(String output, int expected, int found) implements Difference {}

  record ColumnName(String output, String expected, String found) implements Difference {}

  record ColumnType(String output, String column, String expected, String found)
      implements Difference {}

  record RowCount(String output, long expected, long found) implements Difference {}

  /** As many rows, with other values in these columns. */
  record Values(String output, List<String> columns) implements Difference {}

  /** The right rows, out of order from this one on, counted from 1. */
  record Order(String output, long row) implements Difference {}
}
