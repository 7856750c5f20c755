package io.skewbench.spark.suites;

import io.skewbench.core.metrics.Metric;
import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.Task;
import io.skewbench.datagen.keys.KeySpec;
import io.skewbench.datagen.tables.Shop;
import io.skewbench.harness.fork.ThisFork;
import io.skewbench.harness.suite.Evidence;
import io.skewbench.harness.suite.Knob;
import io.skewbench.harness.suite.Suite;
import io.skewbench.spark.engine.SparkEngine;
import io.skewbench.spark.internals.TaskCodec;
import io.skewbench.spark.jobs.Codec;
import io.skewbench.spark.jobs.Job;
import io.skewbench.spark.jobs.ShopSuite;
import io.skewbench.spark.jobs.TracedJob;
import io.skewbench.spark.jobs.Workload;
import io.skewbench.spark.tables.ShopTables;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.openjdk.jmh.annotations.Param;

/**
 * Does another codec pay in a whole job? Expect what {@link RowCodec} shows of bytes, and a smaller
 * difference in time. A shuffle on one machine crosses no network, where fewer bytes would pay.
 */
@Suite(
    name = "shuffle-codec",
    question = "Does another codec make a shuffle smaller, or the job faster?",
    deciding = Metric.SHUFFLE_WRITE_BYTES,
    shown = Metric.TASK_TIME_MAX)
public class ShuffleCodec extends ShopSuite {
  @Param({"lz4", "snappy", "zstd-1", "zstd-3"})
  @Knob(
      about = "the codec; zstd's number is its level",
      baseline = "lz4",
      choices = {"none", "lzf", "zstd-6", "zstd-9", "zstd-15"})
  public String codec;

  @Override
  protected ShopTables data() {
    return new ShopTables(
        new Shop(
            orders(20_000, 400_000, 4_000_000),
            KeySpec.parse(Shop.TWO_HOT_COURSES),
            ThisFork.settings().seed()),
        profile.pick(2, 4, 12));
  }

  @Override
  protected Workload workload() {
    return Workload.CART;
  }

  @Override
  protected Map<String, String> defaults() {
    return Map.of(ADAPTIVE, "false", PARTITIONS, profile.pick("8", "16", "36"));
  }

  @Override
  protected Map<String, String> treatment() {
    return new Codec(codec).settings();
  }

  @Override
  protected Dataset<Row> query(SparkSession session) {
    return session.table("cart").repartition(functions.col("order_id"));
  }

  @Override
  protected Stage mechanism(Job job, TracedJob traced, Evidence evidence) {
    new Codec(codec).requireWrote(TaskCodec.sample(session()), evidence);
    if (SparkEngine.embedded()) {
      evidence.note("No byte crossed a network here; on a cluster, a smaller shuffle gains more.");
    }
    return Collections.max(
        traced.stages(), Comparator.comparingLong(stage -> stage.total(Task::writeBytes)));
  }
}
