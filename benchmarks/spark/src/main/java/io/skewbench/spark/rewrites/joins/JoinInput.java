package io.skewbench.spark.rewrites.joins;

import io.skewbench.spark.rewrites.query.Syntax;
import java.util.List;

/**
 * One side of a join.
 *
 * @param single whether it is one relation, which a subquery can stand in for
 * @param keys its half of each equality, as written
 */
record JoinInput(boolean left, Syntax first, Syntax last, boolean single, List<String> keys) {
  String text() {
    return first.textThrough(last);
  }
}
