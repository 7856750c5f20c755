package io.skewbench.spark.rewrites.windows;

import io.skewbench.core.rewrites.Hindrance;
import io.skewbench.core.rewrites.RewriteKind;
import io.skewbench.spark.rewrites.query.Edits;
import io.skewbench.spark.rewrites.query.Helper;
import io.skewbench.spark.rewrites.query.Hindered;
import io.skewbench.spark.rewrites.query.Rewrite;
import io.skewbench.spark.rewrites.query.Select;
import io.skewbench.spark.rewrites.query.Syntax;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;

/**
 * A hot partition is cut into ranges of its order. The window runs within each range, and what the
 * earlier ranges add up to is joined on. Tied rows share a range, so ranks and RANGE frames hold.
 */
record RangesAndOffsets(HotWindow window) implements Rewrite {
  private static final Set<String> FUNCTIONS =
      Set.of("row_number", "rank", "dense_rank", "count", "sum", "min", "max");

  static boolean fits(WindowCall call) {
    return call.isRunning() && FUNCTIONS.contains(call.function()) && !call.call().has("DISTINCT");
  }

  @Override
  public RewriteKind kind() {
    return RewriteKind.RANGES_AND_OFFSETS;
  }

  @Override
  public Optional<Edits> edits() {
    Select select = window.select();
    Syntax order = window.calls().get(0).order().get(0);
    Syntax value = sorted(order);
    String direction = order.equals(value) ? "" : " " + order.child(1).textThrough(order);
    Helper offsets = new Helper(select, "offsets");
    List<Helper.Field> groups = new ArrayList<>(window.keys().stream().map(offsets::key).toList());
    String partition =
        groups.isEmpty()
            ? ""
            : groups.stream()
                .map(Helper.Field::name)
                .collect(Collectors.joining(", ", "PARTITION BY ", " "));
    Helper.Field range = offsets.key(OrderRanges.of(window, value.operand()), "piece");
    groups.add(range);
    String earlier =
        " OVER (%sORDER BY %s%s ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)"
            .formatted(partition, range.name(), direction);

    Map<String, Helper.Field> parts = new LinkedHashMap<>();
    Set<String> columns = new LinkedHashSet<>(groups.stream().map(Helper.Field::name).toList());
    Map<Syntax, String> values = new LinkedHashMap<>();
    for (WindowCall call : window.calls()) {

      boolean extreme = call.function().equals("min") || call.function().equals("max");
      Helper.Field part = parts.computeIfAbsent(ofRange(call), offsets::value);
      columns.add(
          "%s(%s)%s AS %2$s".formatted(extreme ? call.function() : "sum", part.name(), earlier));
      // The other keys' rows join to no range, so their partitions stay whole.
      values.put(call.call(), offset(call, call.dividedBy(range.reference()), part.reference()));
    }
    List<String> subquery =
        List.of(
            "SELECT " + String.join(", ", columns),
            "FROM (" + window.grouped(groups, List.copyOf(parts.values()), window.isHot()) + ")");
    return Optional.of(
        window.join(
            "LEFT JOIN",
            offsets,
            subquery,
            values,
            "One task would sort a hot partition, so it is cut into ranges of its order, and each range is offset by those before it."));
  }

  /** What a range adds for the rows after it. A struct makes NULL a value that counts. */
  private static String ofRange(WindowCall call) {
    return switch (call.function()) {
      case "row_number", "rank" -> "count(*)";
      case "dense_rank" ->
          call.order().stream()
              .map(item -> sorted(item).text())
              .collect(Collectors.joining(", ", "count(DISTINCT struct(", "))"));
      default -> call.aggregate();
    };
  }

  private static Syntax sorted(Syntax item) {
    return item.is("Expression") ? item : item.child(0);
  }

  /** Of the call's own type, and NULL only where the call is. */
  private String offset(WindowCall call, String within, String before) {
    return switch (call.function()) {
      case "min" -> "least(%s, %s)".formatted(within, before);
      case "max" -> "greatest(%s, %s)".formatted(within, before);
      case "count" -> "(%s + coalesce(%s, 0))".formatted(within, before);
      case "sum" -> sum(call, within, before);
      default -> "CAST(%s + coalesce(%s, 0) AS INT)".formatted(within, before);
    };
  }

  private String sum(WindowCall call, String within, String before) {
    DataType type =
        window
            .select()
            .probes()
            .types(List.of(call.aggregate()), window.select().from().text())
            .get(0);
    if (!(type instanceof DecimalType decimal)) {
      return "coalesce(%1$s + %2$s, %1$s, %2$s)".formatted(within, before);
    }
    // Adding two decimals of the greatest precision gives up a digit, unless there are at most six.
    Hindered.unless(
        decimal.precision() < DecimalType.MAX_PRECISION()
            || decimal.scale() <= DecimalType.MINIMUM_ADJUSTED_SCALE(),
        Hindrance.KEY_TYPE);
    return "coalesce(CAST(%1$s + %2$s AS %3$s), %1$s, %2$s)"
        .formatted(within, "CAST(" + before + " AS " + type.sql() + ")", type.sql());
  }
}
