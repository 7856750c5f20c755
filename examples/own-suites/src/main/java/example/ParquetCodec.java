package example;

import io.skewbench.core.Folders;
import io.skewbench.core.metrics.OwnMetric;
import io.skewbench.core.metrics.Unit;
import io.skewbench.harness.suite.Deciding;
import io.skewbench.harness.suite.Evidence;
import io.skewbench.harness.suite.Knob;
import io.skewbench.harness.suite.Suite;
import io.skewbench.spark.engine.SparkEngine;
import io.skewbench.spark.jobs.SparkBenchmark;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** Which codec should a job write with? Expect zstd to pack tighter, and gzip to cost time. */
@Suite(
    name = "parquet-codec",
    question = "Which Parquet codec packs the most rows, and at what cost?")
public class ParquetCodec extends SparkBenchmark {
  @Deciding
  static final OwnMetric DENSITY =
      OwnMetric.higherIsBetter("rows.per.kib", "rows per KiB", Unit.COUNT);

  @Param({"snappy", "zstd", "gzip"})
  @Knob(about = "how the files are compressed", baseline = "snappy")
  public String codec;

  private SparkSession spark;
  private Path table;
  private long rows;

  @Override
  protected void open() throws IOException {
    spark = SparkEngine.session(settings());
    table = Files.createTempDirectory("visits");
    rows = profile.pick(10_000, 1_000_000, 20_000_000);
  }

  @Benchmark
  public void write() {
    spark
        .range(0, rows, 1, 2)
        .selectExpr("id", "concat('https://shop.example/item/', hash(id)) AS url")
        .write()
        .mode("overwrite")
        .parquet(table.toString());
  }

  @Override
  protected void checkAnswer(Evidence evidence) {
    write();
    Dataset<Row> written = spark.read().parquet(table.toString());
    evidence.requireEqual(
        rows,
        written.where("endswith(url, concat('/', hash(id)))").count(),
        "Every row reads back");
    evidence.conf(settings());
  }

  @Override
  protected void inspect(Evidence evidence) {
    List<File> files =
        Stream.of(table.toFile().listFiles((folder, name) -> name.endsWith(".parquet"))).toList();
    String ending = (codec.equals("gzip") ? "gz" : codec) + ".parquet";
    evidence.require(
        files.stream().allMatch(file -> file.getName().endsWith(ending)),
        codec + " wrote the files",
        files);
    evidence.measure(DENSITY, 1024.0 * rows / files.stream().mapToLong(File::length).sum());
  }

  @Override
  protected void close() {
    Folders.delete(table);
  }

  private Map<String, String> settings() {
    return Map.of("spark.sql.parquet.compression.codec", codec);
  }
}
