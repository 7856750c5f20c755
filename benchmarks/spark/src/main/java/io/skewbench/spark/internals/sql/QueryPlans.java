package io.skewbench.spark.internals.sql;

import io.skewbench.spark.internals.Execution;
import io.skewbench.spark.internals.Scala;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import scala.Option;

/** Between data sets and their plans. */
public final class QueryPlans {
  private QueryPlans() {}

  /** The rows in Spark's own format, in the query's order. */
  public static JavaRDD<InternalRow> rows(Dataset<?> query) {
    return query.queryExecution().toRdd().toJavaRDD();
  }

  /** Folds each partition, as a SQL execution of its own that listeners see. */
  public static <T extends Serializable> List<T> fold(Dataset<?> query, Execution.Fold<T> fold) {
    return SQLExecution.withNewExecutionId(
        query.queryExecution(), Option.apply("fold"), () -> new Execution(query).fold(fold));
  }

  /** The files and folders that a leaf reads. */
  static Stream<String> locations(LogicalPlan leaf) {
    if (leaf instanceof LogicalRelation table
        && table.relation() instanceof HadoopFsRelation files) {
      return Scala.list(files.location().rootPaths()).stream().map(Object::toString);
    } else if (leaf instanceof HiveTableRelation table) {
      return Cases.optional(table.tableMeta().storage().locationUri()).stream()
          .map(uri -> new org.apache.hadoop.fs.Path(uri).toString());
    }
    return leaf instanceof DataSourceV2Relation table
        ? Stream.ofNullable(table.table().properties().get("location"))
        : Stream.empty();
  }

  /** Analyses the plan, and runs it if it is a command. */
  @SuppressWarnings("unchecked")
  static Dataset<Row> submit(SparkSession session, LogicalPlan plan) {
    return (Dataset<Row>)
        Cases.callStatic(session.emptyDataFrame().getClass(), "ofRows", session, plan);
  }

  /** Every node, also those of subqueries, views and common table expressions. */
  static Stream<LogicalPlan> nodes(LogicalPlan node) {
    Stream<LogicalPlan> inner =
        Scala.list(node.innerChildren()).stream()
            .filter(LogicalPlan.class::isInstance)
            .map(LogicalPlan.class::cast);
    return Stream.concat(
        Stream.of(node),
        Stream.concat(Scala.list(node.children()).stream(), inner).flatMap(QueryPlans::nodes));
  }

  /** The node's expressions and all their parts. */
  static Stream<Expression> expressions(LogicalPlan node) {
    return Scala.list(node.expressions()).stream().flatMap(QueryPlans::parts);
  }

  static Stream<Expression> parts(Expression expression) {
    return Stream.concat(
        Stream.of(expression),
        Scala.list(expression.children()).stream().flatMap(QueryPlans::parts));
  }

  /** Classes come and go between releases, so sets of them are kept by name. */
  static String kind(Object node) {
    return node.getClass().getSimpleName();
  }
}
