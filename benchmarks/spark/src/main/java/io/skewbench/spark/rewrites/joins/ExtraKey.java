package io.skewbench.spark.rewrites.joins;

import io.skewbench.spark.rewrites.query.Edits;
import io.skewbench.spark.rewrites.query.Syntax;

/** Gives a join one more key, in place. Neither side is read twice. */
final class ExtraKey {
  private final EquiJoin join;
  private final Edits edits;
  private final String column;
  private boolean widened;

  ExtraKey(EquiJoin join, String why) {
    this.join = join;
    edits = new Edits(join.select().node()).explain(join.select().node(), why);
    column = join.select().fresh("salt");
  }

  /** The side's key is this value. USING takes only columns. */
  String value(JoinInput side, String value) {
    return join.using() ? copies(side, "array(" + value + ")") : value;
  }

  /** The side's rows are copied, once for each key in this array. */
  String copies(JoinInput side, String array) {
    String table = join.select().fresh(side.left() ? "left_salts" : "right_salts");
    String lateral = " CROSS JOIN LATERAL explode(%s) AS %s(%s)".formatted(array, table, column);
    if (side.left()) {
      edits.after(side.last(), lateral);
    } else {
      edits.before(side.first(), "(").after(side.last(), lateral + ")");
    }
    widened = true;
    return table + "." + column;
  }

  Edits equating(String one, String other) {
    Syntax condition = join.condition();
    if (condition == null) {
      edits.before(join.link().criteria().orElseThrow().last().last(), ", " + column);
    } else {
      edits.and(condition, one + " = " + other);
    }
    if (widened) {
      join.select().pinStars(edits);
    }
    return edits;
  }
}
