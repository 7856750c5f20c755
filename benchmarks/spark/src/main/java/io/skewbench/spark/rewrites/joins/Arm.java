package io.skewbench.spark.rewrites.joins;

import io.skewbench.core.rewrites.Hindrance;
import io.skewbench.spark.rewrites.query.Edits;
import io.skewbench.spark.rewrites.query.Hindered;
import io.skewbench.spark.rewrites.query.Literals;
import io.skewbench.spark.rewrites.query.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A copy of a join for some of its rows: one arm of a UNION ALL. */
final class Arm {
  private final EquiJoin join;
  private final JoinShape shape;
  private final List<String> onLeft = new ArrayList<>();
  private final List<String> onRight = new ArrayList<>();
  private @Nullable JoinInput broadcast;

  Arm(EquiJoin join, JoinShape shape) {
    this.join = join;
    this.shape = shape;
  }

  /** Lets only those of the side's rows into the join that pass the condition. */
  Arm keep(JoinInput side, String condition) {
    (side.left() ? onLeft : onRight).add(condition);
    return this;
  }

  Arm broadcast(JoinInput side) {
    Hindered.unless(side.single(), Hindrance.QUERY_FORM);
    broadcast = side;
    return this;
  }

  Optional<String> hint() {
    return Optional.ofNullable(broadcast).map(side -> "BROADCAST(" + nameOf(side) + ")");
  }

  /**
   * Edits the join. A condition goes where it reads best among the places where it means the same
   * as a filter on its side: WHERE, else ON, else a subquery.
   *
   * @return the conditions for WHERE
   */
  List<String> write(Edits edits) {
    List<String> where = new ArrayList<>();
    List<String> on = new ArrayList<>();
    for (JoinInput side : join.sides()) {
      List<String> conditions = side.left() ? onLeft : onRight;
      boolean needsName = side.equals(broadcast) && tableOf(side).isEmpty();
      // After USING, a key's bare name means the left side's column, or the right's in a right
      // join.
      boolean named = !join.using() || side.left() == (shape != JoinShape.RIGHT);
      if (!needsName && (conditions.isEmpty() || (shape.drivenBy(side.left()) && named))) {
        where.addAll(conditions);
      } else if (!needsName && join.hasOn() && !shape.preserves(side.left())) {
        on.addAll(conditions);
      } else {
        Hindered.unless(side.single(), Hindrance.QUERY_FORM);
        edits
            .before(side.first(), "(SELECT * FROM ")
            .after(side.last(), " WHERE " + String.join(" AND ", conditions) + ") " + nameOf(side));
      }
    }
    if (!on.isEmpty()) {
      edits.and(Objects.requireNonNull(join.condition()), String.join(" AND ", on));
    }
    if (shape != join.shape()) {
      edits.replace(join.link().end().child("JoinType").orElseThrow(), shape.name());
    }
    return where;
  }

  /** A SELECT of these columns from the arm. */
  String query(List<String> hints, String columns) {
    Edits edits = new Edits(join.left().first());
    List<String> where = write(edits);
    return Select.hinted(Stream.concat(hint().stream(), hints.stream()).toList())
        + columns
        + " FROM "
        + edits.render(join.left().first(), join.link().end())
        + (where.isEmpty() ? "" : " WHERE " + String.join(" AND ", where));
  }

  private String tableOf(JoinInput side) {
    return join.select().columnsOf(side.text()).get(0).table();
  }

  private String nameOf(JoinInput side) {
    String table = tableOf(side);
    return table.isEmpty()
        ? join.select().fresh(side.left() ? "left_side" : "right_side")
        : Literals.name(table);
  }
}
