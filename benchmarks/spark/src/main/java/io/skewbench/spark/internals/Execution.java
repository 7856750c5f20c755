package io.skewbench.spark.internals;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.Dependency;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AQEShuffleReadExec;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.adaptive.ShuffleQueryStageExec;

/**
 * One execution of a query, and what its final plan shows. Rows are consumed in Spark's own format
 * where they are made, so that timing and checking run the very same plan.
 */
public final class Execution {
  private final QueryExecution query;

  public Execution(Dataset<?> dataset) {
    query = dataset.queryExecution();
  }

  /** Runs the query and gives what the function made of each partition. */
  public <T> List<T> fold(FlatMapFunction<Iterator<InternalRow>, T> perPartition) {
    return SQLExecution.withSQLConfPropagated(
        query.sparkSession(),
        () -> query.toRdd().toJavaRDD().mapPartitions(perPartition).collect());
  }

  /**
   * The writer of each shuffle, {@code bypass}, {@code unsafe} or {@code sort}, from its handle's
   * class.
   */
  public List<String> writers() {
    return shuffles(query.toRdd())
        .distinct()
        .map(
            shuffle ->
                switch (shuffle.shuffleHandle().getClass().getSimpleName()) {
                  case "BypassMergeSortShuffleHandle" -> "bypass";
                  case "SerializedShuffleHandle" -> "unsafe";
                  case "BaseShuffleHandle" -> "sort";
                  default -> shuffle.shuffleHandle().getClass().getName();
                })
        .toList();
  }

  /** The sum of a metric, such as {@code numSkewedSplits}, over AQE's shuffle readers. */
  public long readerMetric(String name) {
    return nodes(query.executedPlan())
        .filter(AQEShuffleReadExec.class::isInstance)
        .flatMap(reader -> Stream.ofNullable(Scala.map(reader.metrics()).get(name)))
        .mapToLong(metric -> metric.value())
        .sum();
  }

  /** For each shuffle that AQE ran, the bytes of each partition as the mappers reported them. */
  public List<long[]> partitionSizes() {
    return nodes(query.executedPlan())
        .flatMap(
            node ->
                node instanceof ShuffleQueryStageExec stage && stage.mapStats().isDefined()
                    ? Stream.of(stage.mapStats().get())
                    : Stream.empty())
        .map(statistics -> statistics.bytesByPartitionId())
        .toList();
  }

  /** The settings that were made in the query's session. */
  public Map<String, String> conf() {
    return Scala.map(query.sparkSession().conf().getAll());
  }

  private static Stream<SparkPlan> nodes(SparkPlan node) {
    List<SparkPlan> below;
    if (node instanceof AdaptiveSparkPlanExec adaptive) {
      below = List.of(adaptive.executedPlan());
    } else if (node instanceof QueryStageExec stage) {
      below = List.of(stage.plan());
    } else {
      below = Scala.list(node.children());
    }
    return Stream.concat(Stream.of(node), below.stream().flatMap(Execution::nodes));
  }

  private static Stream<ShuffleDependency<?, ?, ?>> shuffles(RDD<?> rdd) {
    List<ShuffleDependency<?, ?, ?>> found = new ArrayList<>();
    for (Dependency<?> dependency : Scala.list(rdd.dependencies())) {
      if (dependency instanceof ShuffleDependency<?, ?, ?> shuffle) {
        found.add(shuffle);
      }
      shuffles(dependency.rdd()).forEach(found::add);
    }
    return found.stream();
  }
}
