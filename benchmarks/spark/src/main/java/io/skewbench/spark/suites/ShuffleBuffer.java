package io.skewbench.spark.suites;

import io.skewbench.core.metrics.Metric;
import io.skewbench.core.metrics.Unit;
import io.skewbench.core.stages.Stage;
import io.skewbench.core.stages.Task;
import io.skewbench.core.suites.Kind;
import io.skewbench.datagen.keys.KeySpec;
import io.skewbench.datagen.tables.Shop;
import io.skewbench.harness.fork.ThisFork;
import io.skewbench.harness.suite.Evidence;
import io.skewbench.harness.suite.Knob;
import io.skewbench.harness.suite.Suite;
import io.skewbench.spark.engine.SparkEngine;
import io.skewbench.spark.internals.SpillCounter;
import io.skewbench.spark.jobs.Job;
import io.skewbench.spark.jobs.ShopSuite;
import io.skewbench.spark.jobs.TracedJob;
import io.skewbench.spark.jobs.Workload;
import io.skewbench.spark.tables.ShopTables;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.openjdk.jmh.annotations.Param;
import scala.Tuple2;

/**
 * Does a larger {@code spark.shuffle.file.buffer} speed up the shuffle write? Expect less write
 * time from the bypass writer, whose every partition has a buffer, and little change in wall time.
 */
@Suite(
    name = "shuffle-buffer",
    question = "Does a larger spark.shuffle.file.buffer speed up the shuffle write?",
    mayFollow = true,
    deciding = Metric.SHUFFLE_WRITE_TIME,
    shown = {
      Metric.TASK_TIME_MAX,
      Metric.PROJECTED_TIME,
      Metric.SPILL_COUNT,
      Metric.IO_WRITE_CALLS,
      Metric.BUFFER_HEAP
    })
public class ShuffleBuffer extends ShopSuite {
  private static final int MOST_BYPASSED = 200;
  private static final long CODEC_BYTES = 64 << 10;
  private static final int SPILLS_A_MAPPER = 4;

  @Param({"4k", "32k", "64k", "256k", "1m"})
  @Knob(about = "the file buffer", baseline = "32k", kind = Kind.SIZE)
  public String buffer;

  @Param("bypass")
  @Knob(
      about = "Spark's shuffle writer",
      full = {"bypass", "unsafe", "sort"})
  public String writer;

  @Param(AUTO)
  @Knob(
      about = "forced spills; auto forces them for the sort writer",
      choices = {"forced", "none"},
      ignoredWhen = "writer=bypass")
  public String spill;

  @Param("repartition")
  @Knob(
      about = "a repartition of the cart, or the three-table join",
      choices = "join",
      ignoredWhen = "writer=sort")
  public String job;

  @Override
  protected ShopTables data() {
    long orders =
        workload() == Workload.JOIN
            ? orders(20_000, 600_000, 18_400_000)
            : orders(20_000, 400_000, 4_000_000);
    return new ShopTables(
        new Shop(orders, KeySpec.parse(Shop.TWO_HOT_COURSES), ThisFork.settings().seed()),
        profile.pick(2, 4, 12));
  }

  @Override
  protected Workload workload() {
    return writer.equals("sort")
        ? Workload.TRACKING
        : job.equals("join") ? Workload.JOIN : Workload.CART;
  }

  @Override
  protected Map<String, String> defaults() {
    int partitions =
        writer.equals("unsafe")
            ? MOST_BYPASSED + 1
            : workload() == Workload.JOIN ? 36 : profile.pick(8, 16, 36);
    Map<String, String> defaults =
        new HashMap<>(Map.of(ADAPTIVE, "false", PARTITIONS, Integer.toString(partitions)));
    if (forcesSpills()) {
      defaults.put(
          SparkEngine.FORCED_SPILL,
          Long.toString(
              Math.max(1, data().shop().orders() / data().mappers() / (SPILLS_A_MAPPER + 1))));
    }
    return defaults;
  }

  @Override
  protected Map<String, String> treatment() {
    return Map.of(SparkEngine.FILE_BUFFER, buffer);
  }

  @Override
  protected Dataset<Row> query(SparkSession session) {
    return switch (workload()) {
      case JOIN -> session.sql(Workload.JOIN_SQL);
      case CART -> session.table("cart").repartition(functions.col("order_id"));
      default -> {
        // SQL never uses the sort writer; combining on the map side does.
        var pairs =
            session
                .table("cart")
                .select("order_id", "tracking_id")
                .javaRDD()
                .mapToPair(row -> new Tuple2<>(row.getLong(0), row.getString(1)))
                .reduceByKey(String::concat, partitions());
        yield session
            .createDataset(pairs.rdd(), Encoders.tuple(Encoders.LONG(), Encoders.STRING()))
            .toDF();
      }
    };
  }

  @Override
  protected Stage mechanism(Job run, TracedJob traced, Evidence evidence) {
    evidence.requireEqual(
        Set.of(writer), Set.copyOf(run.execution().writers()), "The " + writer + " writer ran");
    evidence.requireEqual(Set.of(buffer), run.buffers(), "Tasks saw a buffer of " + buffer);
    Stage writing =
        traced.stages().stream()
            .max(Comparator.comparingLong(stage -> stage.total(Task::writeBytes)))
            .orElseThrow();
    long spilled = writing.total(Task::spillBytes);
    if (forcesSpills()) {
      evidence.require(spilled > 0, "The writer spilled", "no spill");
    }
    if (SparkEngine.embedded()) {
      evidence.measure(Metric.SPILL_COUNT, (double) SpillCounter.drain());
    }
    long files = writer.equals("bypass") ? partitions() : 1;
    evidence.measure(Metric.BUFFER_HEAP, (double) heapBytes(files, buffer));
    evidence.note(
        reach(spilled > 0, writing.total(Task::writeBytes) / writing.tasks().size() / files));
    return writing;
  }

  /** What a task's buffers take while it has so many files open. */
  static long heapBytes(long files, String buffer) {
    return files * (Unit.parseBytes(buffer) + CODEC_BYTES);
  }

  /** Where the buffer can matter, and where it cannot. */
  private String reach(boolean spilled, long bytesPerFile) {
    return switch (writer) {
      case "bypass" ->
          "Each running task holds a buffer for each of "
              + partitions()
              + " files. A buffer cannot help beyond a file's size, here "
              + Unit.BYTES.format((double) bytesPerFile)
              + ", and little below the codec's 32k block.";
      case "unsafe" ->
          spilled
              ? "After a spill, write time covers only the merge, not the buffered spill files; judge by wall time."
              : "Each running task has one buffer, for its one sorted file.";
      default ->
          spilled
              ? "The sort writer buffers only spill files, which write time leaves out; judge by wall time."
              : "The buffer cannot matter here: the sort writer uses it only for spills, and there were none.";
    };
  }

  private boolean forcesSpills() {
    return !writer.equals("bypass")
        && (spill.equals("forced") || (spill.equals(AUTO) && writer.equals("sort")));
  }

  private int partitions() {
    return Integer.parseInt(session().conf().get(PARTITIONS));
  }
}
