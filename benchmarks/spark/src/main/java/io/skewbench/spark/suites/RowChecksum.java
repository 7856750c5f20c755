package io.skewbench.spark.suites;

import io.skewbench.core.Refusal;
import io.skewbench.harness.suite.Evidence;
import io.skewbench.harness.suite.Knob;
import io.skewbench.harness.suite.Suite;
import io.skewbench.spark.jobs.RowFileBenchmark;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Param;

/** What does the checksum of a shuffle file cost? Expect little, since it sees compressed bytes. */
@Suite(name = "row-checksum", question = "What does the shuffle's checksum cost a row?")
public class RowChecksum extends RowFileBenchmark {
  @Param({"adler32", "crc32", "none"})
  @Knob(about = "the algorithm; crc32c needs Spark 4", baseline = "adler32", choices = "crc32c")
  public String algorithm;

  @Override
  protected void open() throws IOException {
    if (algorithm.equals("crc32c")
        && org.apache.spark.package$.MODULE$.SPARK_VERSION().startsWith("3")) {
      throw new Refusal("Spark 3 has no crc32c checksum; leave it out of -p algorithm");
    }
    super.open();
  }

  @Override
  protected @Nullable String checksum() {
    return algorithm.equals("none") ? null : algorithm.toUpperCase(Locale.ROOT);
  }

  @Override
  protected Map<String, String> settings() {
    String name = checksum();
    return name == null
        ? Map.of("spark.shuffle.checksum.enabled", "false")
        : Map.of("spark.shuffle.checksum.algorithm", name);
  }

  @Override
  protected void mechanism(byte[] bytes, long checksum, Evidence evidence) {
    Checksum own =
        switch (algorithm) {
          case "crc32" -> new CRC32();
          case "crc32c" -> new CRC32C();
          default -> new Adler32();
        };
    own.update(bytes);
    evidence.requireEqual(
        checksum() == null ? 0 : own.getValue(),
        checksum,
        checksum() == null
            ? "No checksum was kept"
            : "Spark's checksum is the " + algorithm + " of the file");
  }
}
