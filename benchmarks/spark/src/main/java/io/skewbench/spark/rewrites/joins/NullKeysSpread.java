package io.skewbench.spark.rewrites.joins;

import io.skewbench.core.rewrites.RewriteKind;
import io.skewbench.spark.rewrites.query.Edits;
import io.skewbench.spark.rewrites.query.Rewrite;
import io.skewbench.spark.rewrites.query.Salt;
import java.util.Optional;

/**
 * Rows whose key is NULL get a second key that spreads them. The first key is left alone, so no
 * filler can meet a real key, and on rows that match the second is 0.
 */
record NullKeysSpread(JoinLoad load) implements Rewrite {
  @Override
  public RewriteKind kind() {
    return RewriteKind.NULL_KEYS_APART;
  }

  @Override
  public String name() {
    return "null-keys-spread";
  }

  @Override
  public Optional<Edits> edits() {
    if (!load.hot().isEmpty()) {
      return Optional.empty();
    }
    EquiJoin join = load.join();
    ExtraKey key =
        new ExtraKey(
            join,
            "NULL keys match nothing and would all meet in one task, so a second key, 0 on all other rows, spreads them.");
    return Optional.of(
        key.equating(
            key.value(join.left(), salt(join.left())),
            key.value(join.right(), salt(join.right()))));
  }

  /** Spark would take a plain 0 for a filter on the other side, and not shuffle by it. */
  private String salt(JoinInput side) {
    return load.nulls().contains(side)
        ? Salt.of(
            load.join().select(),
            side.text(),
            load.join().unmatchable(side),
            load.join().select().pieces())
        : "pmod(hash(" + side.keys().get(0) + "), 1)";
  }
}
