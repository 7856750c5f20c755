package io.skewbench.spark.rewrites.joins;

import io.skewbench.spark.rewrites.query.FromClause;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A join's type, as what it does with each side's unmatched rows. */
enum JoinShape {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  SEMI,
  ANTI;

  static JoinShape of(FromClause.Link link) {
    Set<String> words =
        Optional.ofNullable(link.join())
            .flatMap(join -> join.child("JoinType"))
            .map(type -> Set.of(type.normalised().toUpperCase(Locale.ROOT).split(" ")))
            .orElse(Set.of());
    return Stream.of(SEMI, ANTI, LEFT, RIGHT, FULL)
        .filter(shape -> words.contains(shape.name()))
        .findFirst()
        .orElse(INNER);
  }

  /** Whether that side's unmatched rows are in the answer. */
  boolean preserves(boolean left) {
    return this == FULL || (left ? this == LEFT || this == ANTI : this == RIGHT);
  }

  /** Whether each row of the answer is made from one row of that side. */
  boolean drivenBy(boolean left) {
    return this == INNER || (this != FULL && left == (this != RIGHT));
  }

  /** The join that drops the unmatched rows of a side that this one preserves. */
  JoinShape dropping(boolean left) {
    return this != FULL ? INNER : left ? RIGHT : LEFT;
  }
}
