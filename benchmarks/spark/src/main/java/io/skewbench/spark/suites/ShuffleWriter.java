package io.skewbench.spark.suites;

import static java.util.Objects.requireNonNull;

import io.skewbench.core.Refusal;
import io.skewbench.core.metrics.Metric;
import io.skewbench.core.metrics.Unit;
import io.skewbench.core.suites.Kind;
import io.skewbench.harness.fork.ThisFork;
import io.skewbench.harness.suite.Evidence;
import io.skewbench.harness.suite.Knob;
import io.skewbench.harness.suite.Suite;
import io.skewbench.spark.engine.ContextConf;
import io.skewbench.spark.engine.SettingCheck;
import io.skewbench.spark.engine.SparkEngine;
import io.skewbench.spark.internals.ShuffleFile;
import io.skewbench.spark.jobs.SparkBenchmark;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What does one record cost in Spark's disk writer, with no job around it? Expect the buffer to
 * matter only once it holds several of the codec's 32k blocks.
 */
@Suite(
    name = "shuffle-writer",
    question = "What does one record cost in Spark's disk writer?",
    deciding = Metric.WALL_TIME,
    shown = Metric.SHUFFLE_WRITE_BYTES)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
public class ShuffleWriter extends SparkBenchmark {
  private static final int RECORDS = 1 << 15;
  private static final int DISTINCT = 1 << 12;
  private static final int LARGEST_RECORD = 16 << 10;

  /** A compressed block with its header. */
  private static final int BLOCK = 33 << 10;

  @Param({"4k", "32k", "64k", "256k", "1m"})
  @Knob(about = "the file buffer", baseline = "32k", kind = Kind.SIZE)
  public String buffer;

  @Param({"64b", "1k"})
  @Knob(about = "the size of a record, half of it compressible", kind = Kind.SIZE)
  public String record;

  private byte[][] records = {};
  private @Nullable Path path;
  private @Nullable ShuffleFile file;
  private long written;

  @Override
  protected void open() throws IOException {
    long size = Unit.parseBytes(record);
    if (size % Long.BYTES != 0 || size > LARGEST_RECORD) {
      throw new Refusal(
          "a record of " + record + " cannot be written; choose a multiple of 8 bytes up to 16k");
    }
    SettingCheck.strictly(SparkEngine.FILE_BUFFER, buffer);
    Random random = new Random(ThisFork.settings().seed());
    records = new byte[DISTINCT][];
    for (int index = 0; index < DISTINCT; index++) {
      byte[] noise = new byte[(int) size / 2];
      random.nextBytes(noise);
      records[index] = Arrays.copyOf(noise, (int) size);
    }
    path = Files.createTempFile("shuffle", ".data");
    file =
        new ShuffleFile(
            path.toFile(), (int) Unit.parseBytes(buffer), ContextConf.of(ThisFork.settings()));
  }

  /** Spark's writer appends. */
  @Setup(Level.Invocation)
  public void removeFile() throws IOException {
    Files.deleteIfExists(requireNonNull(path));
  }

  @Benchmark
  @OperationsPerInvocation(RECORDS)
  public long write() {
    written = requireNonNull(file).write(RECORDS, this::record);
    return written;
  }

  @Override
  protected void checkAnswer(Evidence evidence) throws IOException {
    File onDisk = requireNonNull(path).toFile();
    AtomicLong firstWrite = new AtomicLong();
    requireNonNull(file)
        .write(
            RECORDS,
            index -> {
              firstWrite.updateAndGet(seen -> seen > 0 ? seen : onDisk.length());
              return record(index);
            });
    long reached = firstWrite.get() > 0 ? firstWrite.get() : onDisk.length();
    long held = Math.min(Unit.parseBytes(buffer), onDisk.length());
    evidence.require(
        Math.abs(reached - held) <= BLOCK,
        "Bytes reached the file once the buffer of " + buffer + " was full",
        reached + " bytes in the first write");
    AtomicInteger read = new AtomicInteger();
    AtomicInteger equal = new AtomicInteger();
    file.read(
        bytes -> equal.addAndGet(Arrays.equals(bytes, record(read.getAndIncrement())) ? 1 : 0));
    evidence.requireEqual(
        List.of(RECORDS, RECORDS),
        List.of(read.get(), equal.get()),
        "Every record reads back as it was written");
    evidence.conf(Map.of(SparkEngine.FILE_BUFFER, buffer));
  }

  @Override
  protected void inspect(Evidence evidence) throws IOException {
    evidence.requireEqual((long) RECORDS, written, "Spark counted every record");
    evidence.measure(Metric.SHUFFLE_WRITE_BYTES, (double) Files.size(requireNonNull(path)));
  }

  @Override
  protected void close() throws IOException {
    removeFile();
  }

  private byte[] record(int index) {
    return records[index % DISTINCT];
  }
}
