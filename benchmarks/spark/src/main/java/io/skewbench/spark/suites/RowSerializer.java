package io.skewbench.spark.suites;

import io.skewbench.core.metrics.Metric;
import io.skewbench.harness.suite.Evidence;
import io.skewbench.harness.suite.Knob;
import io.skewbench.harness.suite.Suite;
import io.skewbench.spark.internals.RowFormat;
import io.skewbench.spark.jobs.RowFileBenchmark;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.annotations.Param;

/**
 * What does serializing a shuffled row cost? Expect SQL's, which only copies, to beat those of
 * RDDs, and Kryo to beat Java's.
 */
@Suite(
    name = "row-serializer",
    question = "What does each serializer cost a shuffled row?",
    shown = Metric.SHUFFLE_WRITE_BYTES)
public class RowSerializer extends RowFileBenchmark {
  @Param({"java", "kryo", "sql"})
  @Knob(
      about = "an RDD's default, an RDD's with Kryo, or that of SQL and DataFrames",
      baseline = "java")
  public String serializer;

  @Override
  protected RowFormat format() {
    return RowFormat.valueOf(serializer.toUpperCase(Locale.ROOT));
  }

  @Override
  protected Map<String, String> settings() {
    return format() == RowFormat.KRYO
        ? Map.of("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
        : Map.of();
  }

  /** Java's stream has a magic number, Kryo's names the rows' class, and SQL's has neither. */
  @Override
  protected void mechanism(byte[] bytes, long checksum, Evidence evidence) throws IOException {
    String plain =
        new String(
            bytesWith(Map.of("spark.shuffle.compress", "false")), StandardCharsets.ISO_8859_1);
    RowFormat found =
        plain.startsWith("\u00ac\u00ed")
            ? RowFormat.JAVA
            : plain.contains("org.apache.spark") ? RowFormat.KRYO : RowFormat.SQL;
    evidence.requireEqual(format(), found, "The bytes are in " + serializer + "'s format");
  }
}
