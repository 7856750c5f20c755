package io.skewbench.spark.jobs;

import io.skewbench.core.metrics.Metric;
import io.skewbench.core.metrics.Unit;
import io.skewbench.datagen.keys.KeySpec;
import io.skewbench.datagen.tables.Shop;
import io.skewbench.datagen.tables.Table;
import io.skewbench.harness.fork.ThisFork;
import io.skewbench.harness.suite.Evidence;
import io.skewbench.spark.engine.ContextConf;
import io.skewbench.spark.internals.RowFormat;
import io.skewbench.spark.internals.ShuffleFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** Times a row of the cart on its way into one partition's shuffle file, with no job around it. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 4, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // The harness calls open before anything else.
public abstract class RowFileBenchmark extends SparkBenchmark {
  private static final int ROWS = 1 << 14;
  private static final int BUFFER_BYTES = 32 << 10;

  private Table cart;
  private List<Object> rows;
  private Path path;
  private ShuffleFile file;
  private long written;

  /** The settings that this variant stands for. */
  protected abstract Map<String, String> settings();

  /** Checks that they were in force when these bytes were written. */
  protected abstract void mechanism(byte[] bytes, long checksum, Evidence evidence)
      throws IOException;

  protected RowFormat format() {
    return RowFormat.SQL;
  }

  /** Spark's own default; null for no checksum. */
  protected @Nullable String checksum() {
    return "ADLER32";
  }

  /** Spark's writer appends. */
  @Setup(Level.Invocation)
  public void removeFile() throws IOException {
    Files.deleteIfExists(path);
  }

  @Benchmark
  @OperationsPerInvocation(ROWS)
  public long write() {
    written = file.writeRows(ROWS, rows::get);
    return written;
  }

  /** What the same rows come to with these settings on top. */
  protected final byte[] bytesWith(Map<String, String> others) throws IOException {
    removeFile();
    fileWith(others).writeRows(ROWS, rows::get);
    return Files.readAllBytes(path);
  }

  @Override
  protected void open() throws IOException {
    cart = new Shop(ROWS, KeySpec.parse(Shop.TWO_HOT_COURSES), ThisFork.settings().seed()).cart();
    rows = format().rows(cart);
    path = Files.createTempFile("shuffle", ".data");
    file = fileWith(Map.of());
  }

  @Override
  protected final void checkAnswer(Evidence evidence) throws IOException {
    write();
    List<Boolean> equal = new ArrayList<>();
    file.readRows(row -> equal.add(equal.size() < ROWS && row.equals(rows.get(equal.size()))));
    evidence.requireEqual(
        List.of(ROWS, ROWS),
        List.of(equal.size(), Collections.frequency(equal, true)),
        "Every row reads back as it was written");
    evidence.conf(settings());
  }

  @Override
  protected final void inspect(Evidence evidence) throws IOException {
    byte[] bytes = Files.readAllBytes(path);
    evidence.requireEqual((long) ROWS, written, "Spark counted every row");
    evidence.measure(Metric.SHUFFLE_WRITE_BYTES, bytes.length);
    evidence.note(
        "Wall time is for one row, and the bytes are of " + Unit.COUNT.format(ROWS) + ".");
    mechanism(bytes, file.checksum(), evidence);
  }

  @Override
  protected final void close() throws IOException {
    removeFile();
  }

  private ShuffleFile fileWith(Map<String, String> others) {
    SparkConf conf = ContextConf.of(ThisFork.settings());
    settings().forEach(conf::set);
    others.forEach(conf::set);
    return new ShuffleFile(
        path.toFile(), BUFFER_BYTES, conf, format(), cart.columns().size(), checksum());
  }
}
