package io.skewbench.spark.rewrites.windows;

import io.skewbench.core.rewrites.Hindrance;
import io.skewbench.core.stages.Skew;
import io.skewbench.spark.rewrites.query.Hindered;
import io.skewbench.spark.rewrites.query.Literals;
import io.skewbench.spark.rewrites.query.Select;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * Numbers ranges of a window's first sort value. The number never falls as the value rises, and is
 * NULL for NULL, so it sorts as the value does. Only the ranges' evenness depends on today's data.
 */
final class OrderRanges {
  private static final int SAMPLE = 4000;
  private static final int MOST_BOUNDS = 32;

  private OrderRanges() {}

  static String of(HotWindow window, String value) {
    Select select = window.select();
    DataType type = select.probes().types(List.of(value), select.input()).get(0);
    Optional<String> number = asNumber(value, type);
    String text = type.equals(DataTypes.BinaryType) ? "hex(%s)" : "CAST(%s AS STRING)";
    List<Row> sample =
        select
            .probes()
            .rows(
                "SELECT %s, CAST(%s AS BIGINT) FROM (SELECT %s AS v FROM %s) TABLESAMPLE (%s PERCENT) REPEATABLE (1) WHERE v IS NOT NULL ORDER BY v LIMIT %d"
                    .formatted(
                        text.formatted(Literals.readable("v", type)),
                        asNumber("v", type).orElse("0"),
                        value,
                        select.input(window.isHot()),
                        BigDecimal.valueOf(Math.min(100, 100.0 * SAMPLE / window.hot().rows()))
                            .toPlainString(),
                        4 * SAMPLE));
    Hindered.unless(
        sample.stream().map(row -> row.getString(0)).distinct().count() > 1, Hindrance.ROWS_ALIKE);
    return number
        .flatMap(
            it -> evenWidth(sample, select.pieces()).map(width -> "(" + it + " DIV " + width + ")"))
        .orElseGet(
            () -> betweenBounds(value, type, sample, Math.min(select.pieces(), MOST_BOUNDS)));
  }

  private static Optional<String> asNumber(String value, DataType type) {
    return Literals.isWhole(type)
        ? Optional.of(value)
        : type.equals(DataTypes.DateType)
            ? Optional.of("unix_date(" + value + ")")
            : type.equals(DataTypes.TimestampType)
                ? Optional.of("unix_millis(" + value + ")")
                : Optional.empty();
  }

  /**
   * Ranges of one width still fit when tomorrow's ids or times have moved on. Empty if they would
   * be uneven.
   */
  private static Optional<Long> evenWidth(List<Row> sample, int pieces) {
    double span = (double) sample.get(sample.size() - 1).getLong(1) - sample.get(0).getLong(1);
    long width = Math.max(1, new BigDecimal(span / pieces, new MathContext(2)).longValue());
    long fullest =
        Collections.max(
            sample.stream()
                .collect(
                    Collectors.groupingBy(row -> row.getLong(1) / width, Collectors.counting()))
                .values());
    return Skew.exceeds((double) fullest, (double) sample.size() / pieces)
        ? Optional.empty()
        : Optional.of(width);
  }

  private static String betweenBounds(String value, DataType type, List<Row> sample, int pieces) {
    List<String> bounds =
        IntStream.range(1, pieces)
            .mapToObj(i -> sample.get(i * sample.size() / pieces).getString(0))
            .distinct()
            .toList();
    return IntStream.range(0, bounds.size())
        .mapToObj(
            i -> " WHEN %s < %s THEN %d".formatted(value, Literals.of(bounds.get(i), type), i))
        .collect(
            Collectors.joining(
                "", "CASE", " WHEN %s IS NOT NULL THEN %d END".formatted(value, bounds.size())));
  }
}
