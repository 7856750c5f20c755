package io.skewbench.spark.rewrites.joins;

import io.skewbench.core.rewrites.Hindrance;
import io.skewbench.core.rewrites.RewriteKind;
import io.skewbench.spark.internals.plans.AnalysedQuery;
import io.skewbench.spark.rewrites.query.Edits;
import io.skewbench.spark.rewrites.query.Helper;
import io.skewbench.spark.rewrites.query.Hindered;
import io.skewbench.spark.rewrites.query.Literals;
import io.skewbench.spark.rewrites.query.Rewrite;
import io.skewbench.spark.rewrites.query.Select;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The hot keys join in an arm of their own, where the other side's few rows for them are broadcast.
 */
record HotKeysApart(JoinLoad load) implements Rewrite {
  @Override
  public RewriteKind kind() {
    return RewriteKind.HOT_KEYS_APART;
  }

  @Override
  public Optional<Edits> edits() {
    if (load.hot().isEmpty() || !load.lightFitsBroadcast()) {
      return Optional.empty();
    }
    EquiJoin join = load.join();
    JoinInput light = load.light();
    Hindered.unless(
        load.heavy().left() || (join.shape() != JoinShape.SEMI && join.shape() != JoinShape.ANTI),
        Hindrance.HOT_LOOKUP);
    List<Arm> arms = NullKeysApart.arms(load);
    arms.get(0).keep(load.heavy(), "(" + load.isHot(load.heavy()) + ") IS NOT TRUE");
    JoinShape shape = join.shape();
    if (shape.preserves(light.left())) {
      // Spark cannot broadcast a preserved side, so its unmatched rows stay in the first arm.
      shape = shape.dropping(light.left());
      arms.get(0).keep(light, unmatchedByHotKeys());
    }
    arms.add(hotArm(shape));
    return Optional.of(
        Arms.unite(
            join,
            arms,
            "The hot keys would each fill one task, so they join apart, by broadcast."));
  }

  private Arm hotArm(JoinShape shape) {
    return new Arm(load.join(), shape)
        .keep(load.heavy(), load.isHot(load.heavy()))
        .keep(load.light(), load.isHot(load.light()))
        .broadcast(load.light());
  }

  /**
   * Whether a row of the light side matches depends only on its values that the condition reads.
   */
  private String unmatchedByHotKeys() {
    EquiJoin join = load.join();
    JoinInput light = load.light();
    Select select = join.select();
    // The side whose key USING shows changes with the join's type.
    Hindered.unless(
        !join.using()
            || (!load.hot().coerced() && load.hot().types().stream().allMatch(Literals::isExact)),
        Hindrance.KEY_TYPE);
    if (join.others().isEmpty() && load.hot().keys().size() == 1) {
      // Spark stops at the first row that it finds.
      return "(%s AND EXISTS (SELECT 1 FROM %s WHERE %s)) IS NOT TRUE"
          .formatted(load.isHot(light), load.heavy().text(), load.isHot(load.heavy()));
    }
    List<AnalysedQuery.Output> read =
        select.columnsOf(light.text()).stream()
            .filter(
                column -> join.others().stream().anyMatch(term -> Select.mentions(term, column)))
            .toList();
    Hindered.unless(
        read.stream().allMatch(column -> Literals.isExact(column.type())), Hindrance.KEY_TYPE);
    List<String> values =
        Stream.concat(light.keys().stream(), read.stream().map(Literals::column))
            .distinct()
            .toList();
    Helper matched = new Helper(select, "matched");
    String columns =
        values.stream()
            .map(value -> matched.key(value).definition())
            .collect(Collectors.joining(", ", "DISTINCT ", ""));
    return "NOT EXISTS "
        + Edits.enclose(
            Arms.newLine(join),
            List.of(
                "SELECT /*+ BROADCAST(" + matched.name() + ") */ 1",
                "FROM ("
                    + hotArm(JoinShape.INNER).query(List.of(), columns)
                    + ") "
                    + matched.name(),
                "WHERE " + matched.sameKeys()));
  }
}
