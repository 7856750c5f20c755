package io.skewbench.spark.rewrites.joins;

import io.skewbench.spark.internals.plans.AnalysedQuery;
import io.skewbench.spark.rewrites.query.Edits;
import io.skewbench.spark.rewrites.query.Select;
import io.skewbench.spark.rewrites.query.Syntax;
import java.util.List;

/** Puts the UNION ALL of a join's arms in the join's place. */
final class Arms {
  private Arms() {}

  /**
   * @param arms the first stays in the user's own text
   */
  static Edits unite(EquiJoin join, List<Arm> arms, String why) {
    Select select = join.select();
    select.requireRepeatable("SELECT 1 FROM " + join.text());
    Edits edits = new Edits(select.node()).explain(select.node(), why);
    if (!repeatsSelect(join)) {
      new DerivedTable(join).write(edits, arms);
      return edits;
    }
    write(select, arms.get(0), edits);
    String line = select.node().newLine();
    for (Arm arm : arms.subList(1, arms.size())) {
      edits.after(
          select.node(),
          line
              + "UNION ALL"
              + line
              + write(select, arm, new Edits(select.node())).render(select.node(), select.node()));
    }
    return edits;
  }

  /** A line break within an arm. */
  static String newLine(EquiJoin join) {
    return join.select().from().node().newLine() + (repeatsSelect(join) ? "" : "  ");
  }

  /** Whether the whole SELECT of each arm, put together, is the SELECT of them all. */
  private static boolean repeatsSelect(EquiJoin join) {
    Select select = join.select();
    AnalysedQuery whole = select.analysed();
    return join.index() == select.from().links().size() - 1
        && select.standsAlone()
        && whole.rowWise()
        && whole.repeatable();
  }

  private static Edits write(Select select, Arm arm, Edits edits) {
    arm.hint().ifPresent(hint -> select.hint(edits, hint));
    String where = String.join(" AND ", arm.write(edits));
    if (!where.isEmpty()) {
      Syntax from = select.from().node();
      String space = select.node().text().contains("\n") ? from.newLine() : " ";
      select
          .where()
          .ifPresentOrElse(
              condition -> edits.and(condition, where),
              () -> edits.after(from, space + "WHERE " + where));
    }
    return edits;
  }
}
