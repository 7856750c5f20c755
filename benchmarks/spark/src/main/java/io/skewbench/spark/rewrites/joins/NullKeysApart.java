package io.skewbench.spark.rewrites.joins;

import io.skewbench.core.rewrites.RewriteKind;
import io.skewbench.spark.rewrites.query.Edits;
import io.skewbench.spark.rewrites.query.Rewrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Rows whose key is NULL match nothing, so they go around the join: they are joined to no rows,
 * which costs no shuffle.
 */
record NullKeysApart(JoinLoad load) implements Rewrite {
  @Override
  public RewriteKind kind() {
    return RewriteKind.NULL_KEYS_APART;
  }

  @Override
  public Optional<Edits> edits() {
    return load.hot().isEmpty()
        ? Optional.of(
            Arms.unite(
                load.join(),
                arms(load),
                "NULL keys match nothing and would all meet in one task, so they go around the join."))
        : Optional.empty();
  }

  /** The join without its hot NULL keys, then an arm for each side that has them. */
  static List<Arm> arms(JoinLoad load) {
    EquiJoin join = load.join();
    List<Arm> arms = new ArrayList<>(List.of(new Arm(join, join.shape())));
    for (JoinInput side : load.nulls()) {
      arms.get(0).keep(side, join.matchable(side));
      arms.add(
          new Arm(join, join.shape())
              .keep(side, join.unmatchable(side))
              .keep(join.other(side), "false"));
    }
    return arms;
  }
}
