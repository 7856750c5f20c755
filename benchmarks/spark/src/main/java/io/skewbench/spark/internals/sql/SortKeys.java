package io.skewbench.spark.internals.sql;

import io.skewbench.spark.internals.Scala;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;

/** The ORDER BY that a plan's rows come in. */
final class SortKeys {
  private static final Set<String> KEEPING_ORDER =
      Set.of(
          "Project",
          "Filter",
          "SubqueryAlias",
          "View",
          "GlobalLimit",
          "LocalLimit",
          "Offset",
          "WithCTE",
          "ResolvedHint");

  private SortKeys() {}

  /**
   * Its keys, as the plan's own columns where they are among them; none if the rows have no order.
   */
  static List<Expression> of(LogicalPlan node) {
    if (node instanceof Sort sort && sort.global()) {
      return Scala.list(sort.order()).stream().map(SortOrder::child).toList();
    } else if (!KEEPING_ORDER.contains(QueryPlans.kind(node))) {
      return List.of();
    }
    List<Expression> keys = of(node.children().last());
    return node instanceof Project project
        ? keys.stream().map(key -> renamed(key, project)).toList()
        : keys;
  }

  /**
   * Whether the query's own last clause is an ORDER BY. One in a view or subquery promises nothing.
   */
  static boolean endsInOrderBy(LogicalPlan node) {
    return node instanceof Sort sort
        ? sort.global()
        : KEEPING_ORDER.contains(QueryPlans.kind(node))
            && !(node instanceof SubqueryAlias)
            && endsInOrderBy(node.children().last());
  }

  static boolean cuts(LogicalPlan node) {
    return node instanceof GlobalLimit || node instanceof Offset;
  }

  private static Expression renamed(Expression key, Project project) {
    return Scala.list(project.projectList()).stream()
        .filter(column -> column instanceof Alias alias && alias.child().semanticEquals(key))
        .<Expression>map(NamedExpression::toAttribute)
        .findFirst()
        .orElse(key);
  }
}
