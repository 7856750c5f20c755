package io.skewbench.spark.suites;

import static java.util.Objects.requireNonNull;

import io.skewbench.core.Refusal;
import io.skewbench.core.metrics.Metric;
import io.skewbench.core.suites.Kind;
import io.skewbench.core.suites.Profile;
import io.skewbench.datagen.keys.KeySpec;
import io.skewbench.datagen.tables.Shop;
import io.skewbench.harness.fork.ThisFork;
import io.skewbench.harness.suite.Evidence;
import io.skewbench.harness.suite.Knob;
import io.skewbench.harness.suite.Suite;
import io.skewbench.spark.engine.SparkEngine;
import io.skewbench.spark.internals.MapTask;
import io.skewbench.spark.internals.RowFormat;
import io.skewbench.spark.jobs.SparkBenchmark;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What do the buffer and the partition count do to each of Spark's three shuffle writers? Expect
 * the bypass writer, with its file for each partition, to slow as they multiply.
 */
@Suite(
    name = "map-writer",
    question = "What do the buffer and the partition count cost each of Spark's shuffle writers?",
    shown = {Metric.SHUFFLE_WRITE_BYTES})
@Warmup(iterations = 10)
@SuppressWarnings("NullAway.Init") // The harness calls open and prepare before anything else.
public class MapWriter extends SparkBenchmark {
  private static final Map<String, String> HANDLES =
      Map.of(
          "bypass",
          "BypassMergeSortShuffleHandle",
          "unsafe",
          "SerializedShuffleHandle",
          "sort",
          "BaseShuffleHandle");
  private static final Map<Profile, List<Object>> ROWS = new EnumMap<>(Profile.class);

  @Param({"32k", "256k"})
  @Knob(
      about = "the file buffer",
      baseline = "32k",
      kind = Kind.SIZE,
      full = {"4k", "32k", "256k", "1m"})
  public String buffer;

  @Param({"bypass", "unsafe", "sort"})
  @Knob(about = "Spark's shuffle writer")
  public String writer;

  @Param({"16", "200"})
  @Knob(
      about = "shuffle partitions",
      kind = Kind.COUNT,
      full = {"16", "200", "2000"})
  public String partitions;

  private SparkContext context;
  private List<Object> rows;
  private MapTask task;
  private long bytes;

  @Override
  protected void open() {
    if (!SparkEngine.embedded()) {
      throw new Refusal("map-writer times one task in its own JVM; run it without --master");
    }
    context =
        SparkEngine.session(
                Map.of(
                    SparkEngine.FILE_BUFFER,
                    buffer,
                    SparkEngine.BYPASS_THRESHOLD,
                    writer.equals("bypass") ? partitions : "0"))
            .sparkContext();
    rows =
        ROWS.computeIfAbsent(
            profile,
            size ->
                RowFormat.SQL.rows(
                    new Shop(
                            size.pick(5_000, 200_000, 2_000_000),
                            KeySpec.parse(Shop.TWO_HOT_COURSES),
                            ThisFork.settings().seed())
                        .cart()));
  }

  @Override
  protected void prepare() {
    SparkEngine.finishJob();
    task = new MapTask(context, rows, Integer.parseInt(partitions), !writer.equals("sort"));
  }

  @Benchmark
  public long write() throws SparkException {
    bytes = task.write();
    return bytes;
  }

  @Override
  protected void checkAnswer(Evidence evidence) throws SparkException {
    prepare();
    write();
    long[] expected = new long[Integer.parseInt(partitions)];
    IntStream.range(0, rows.size())
        .forEach(row -> expected[row % expected.length] += rows.get(row).hashCode());
    evidence.require(
        LongStream.of(expected).boxed().toList().equals(task.readBack()),
        "Every partition reads back with its own rows",
        "other rows");
    evidence.conf(Map.of(SparkEngine.FILE_BUFFER, buffer));
  }

  @Override
  protected void inspect(Evidence evidence) {
    evidence.requireEqual(
        requireNonNull(HANDLES.get(writer)), task.handle(), "The " + writer + " writer ran");
    evidence.requireEqual(
        buffer,
        SparkEnv.get().conf().get(SparkEngine.FILE_BUFFER),
        "The task's executor had a buffer of " + buffer);
    evidence.measure(Metric.SHUFFLE_WRITE_BYTES, (double) bytes);
    evidence.measure(
        Metric.BUFFER_HEAP,
        (double)
            ShuffleBuffer.heapBytes(
                writer.equals("bypass") ? Long.parseLong(partitions) : 1, buffer));
  }
}
