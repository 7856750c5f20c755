package io.skewbench.spark.rewrites.windows;

import io.skewbench.spark.rewrites.query.Edits;
import io.skewbench.spark.rewrites.query.Helper;
import io.skewbench.spark.rewrites.query.HotValues;
import io.skewbench.spark.rewrites.query.Select;
import io.skewbench.spark.rewrites.query.Syntax;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Window functions whose partitioning has hot keys.
 *
 * @param keys as written; none for a window over all rows
 */
record HotWindow(Select select, List<WindowCall> calls, List<String> keys, HotValues hot) {
  String isHot() {
    return hot.test(keys);
  }

  /**
   * Joins a small subquery to the SELECT's rows, by broadcast, and puts new values in the place of
   * the calls.
   *
   * @param join JOIN or LEFT JOIN
   */
  Edits join(
      String join, Helper helper, List<String> subquery, Map<Syntax, String> values, String why) {
    Edits edits =
        select.hint(
            new Edits(select.node()).explain(select.node(), why),
            "BROADCAST(" + helper.name() + ")");
    Syntax from = select.from().node();
    edits.after(
        from,
        "%s%s %s %s ON %s"
            .formatted(
                from.newLine(),
                join,
                Edits.enclose(from.newLine(), subquery),
                helper.name(),
                helper.sameKeys()));
    values.forEach(edits::replace);
    select.pinStars(edits);
    select.pinNames(edits, List.copyOf(values.keySet()));
    return edits;
  }

  /**
   * The aggregate of some of the input's rows, by its first fields. It must see the rows that the
   * SELECT sees.
   */
  String grouped(List<Helper.Field> groups, List<Helper.Field> values, String condition) {
    String query =
        Select.hinted(select.hintsOn(select.from().text()))
            + Stream.concat(groups.stream(), values.stream())
                .map(Helper.Field::definition)
                .collect(Collectors.joining(", "))
            + " FROM "
            + select.input(condition)
            + (groups.isEmpty()
                ? ""
                : groups.stream()
                    .map(Helper.Field::name)
                    .collect(Collectors.joining(", ", " GROUP BY ", "")));
    select.requireRepeatable(query);
    return query;
  }
}
