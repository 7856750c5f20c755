package io.skewbench.spark.rewrites.joins;

import io.skewbench.core.rewrites.Hindrance;
import io.skewbench.spark.rewrites.query.FromClause;
import io.skewbench.spark.rewrites.query.Hindered;
import io.skewbench.spark.rewrites.query.Probes;
import io.skewbench.spark.rewrites.query.Select;
import io.skewbench.spark.rewrites.query.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A join whose condition is understood.
 *
 * @param index of its right side among the links of the FROM clause
 * @param condition that of ON, or of WHERE for a join without one; null with USING
 * @param nullSafe for each pair of keys, whether NULL matches NULL
 * @param others the condition's terms that are not equalities of the two sides
 */
record EquiJoin(
    Select select,
    int index,
    JoinShape shape,
    JoinInput left,
    JoinInput right,
    @Nullable Syntax condition,
    List<Boolean> nullSafe,
    List<Syntax> others) {

  /** Empty if no key joins the two sides, so that nothing is shuffled by key. */
  static Optional<EquiJoin> of(Select select, int index) {
    List<FromClause.Link> links = select.from().links();
    FromClause.Link link = links.get(index);
    JoinInput left =
        new JoinInput(
            true,
            select.from().first(),
            links.get(index - 1).end(),
            index == 1 && links.get(0).single(),
            new ArrayList<>());
    JoinInput right =
        new JoinInput(false, link.relation(), link.relation(), link.single(), new ArrayList<>());
    Hindered.unless(
        select.from().node().own("JoinRelation").noneMatch(join -> join.has("NATURAL")),
        Hindrance.QUERY_FORM);
    Syntax criteria = link.criteria().orElse(null);
    boolean using = criteria != null && criteria.has("USING");
    Syntax condition =
        using
            ? null
            : criteria != null
                ? criteria.last()
                : JoinShape.of(link) == JoinShape.INNER ? select.where().orElse(null) : null;
    EquiJoin join =
        new EquiJoin(
            select,
            index,
            JoinShape.of(link),
            left,
            right,
            condition,
            new ArrayList<>(),
            new ArrayList<>());
    if (criteria != null && using) {
      criteria
          .all()
          .filter(Syntax::isIdentifier)
          .forEach(column -> join.addKey(column.text(), column.text(), false));
    } else if (condition != null) {
      condition.conjuncts().forEach(join::addTerm);
    }
    return join.nullSafe.isEmpty() ? Optional.empty() : Optional.of(join);
  }

  FromClause.Link link() {
    return select.from().links().get(index);
  }

  boolean using() {
    return condition == null;
  }

  boolean hasOn() {
    return link().criteria().isPresent() && !using();
  }

  List<JoinInput> sides() {
    return List.of(left, right);
  }

  JoinInput other(JoinInput side) {
    return side.left() ? right : left;
  }

  /** The FROM clause up to and with this join. */
  String text() {
    return left.first().textThrough(link().end());
  }

  List<DataType> types(JoinInput side) {
    return select.probes().types(side.keys(), side.text());
  }

  /** True for the rows that have a NULL where it can match nothing. */
  String unmatchable(JoinInput side) {
    List<String> tests = strictKeys(side).map(key -> key + " IS NULL").toList();
    return tests.size() == 1 ? tests.get(0) : "(" + String.join(" OR ", tests) + ")";
  }

  String matchable(JoinInput side) {
    return strictKeys(side).map(key -> key + " IS NOT NULL").collect(Collectors.joining(" AND "));
  }

  /** The side's rows that reach the join once Spark has pushed the filters down. */
  String filtered(JoinInput side) {
    Stream<Syntax> on = hasOn() && !shape.preserves(side.left()) ? others.stream() : Stream.empty();
    Stream<Syntax> where =
        shape.drivenBy(side.left())
            ? select.where().stream().flatMap(Syntax::conjuncts)
            : Stream.empty();
    return Probes.filtered(
        side.text(),
        Stream.concat(on, where).filter(term -> reads(side, term)).map(Syntax::sql).toList());
  }

  /**
   * Beside a RIGHT or FULL join, a comma or a condition in WHERE does not bind as a chain would.
   */
  void requirePlainChain() {
    select.requireKnownClauses();
    List<FromClause.Link> links = select.from().links();
    Hindered.unless(
        (link().criteria().isPresent()
                && links.stream().skip(1).allMatch(link -> link.join() != null))
            || links.stream().noneMatch(link -> JoinShape.of(link).preserves(false)),
        Hindrance.QUERY_FORM);
  }

  private Stream<String> strictKeys(JoinInput side) {
    return IntStream.range(0, nullSafe.size())
        .filter(i -> !nullSafe.get(i))
        .mapToObj(side.keys()::get);
  }

  private void addTerm(Syntax term) {
    List<Syntax> parts = term.children();
    Optional<Syntax> notDistinct =
        term.child("Predicate").filter(it -> it.normalised().startsWith("is not distinct from "));
    boolean equality =
        term.is("Comparison") && List.of("=", "==", "<=>").contains(parts.get(1).sql());
    if ((equality || notDistinct.isPresent()) && term.all().noneMatch(node -> node.is("Query"))) {
      Syntax one = parts.get(0);
      Syntax two = notDistinct.orElse(term).last();
      for (List<Syntax> pair : List.of(List.of(one, two), List.of(two, one))) {
        if (reads(left, pair.get(0)) && reads(right, pair.get(1))) {
          addKey(
              pair.get(0).operand(),
              pair.get(1).operand(),
              !equality || parts.get(1).sql().equals("<=>"));
          return;
        }
      }
    }
    others.add(term);
  }

  private void addKey(String onLeft, String onRight, boolean matchesNull) {
    left.keys().add(onLeft);
    right.keys().add(onRight);
    nullSafe.add(matchesNull);
  }

  /** Whether the value is computed from that side, and from nothing else. */
  private boolean reads(JoinInput side, Syntax value) {
    return value.own("ColumnReference").findAny().isPresent()
        && select
            .probes()
            .tryToAnalyse("SELECT " + value.sql() + " FROM " + side.text())
            .isPresent();
  }
}
