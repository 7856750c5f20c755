package io.skewbench.spark.suites;

import io.skewbench.core.metrics.Metric;
import io.skewbench.harness.suite.Evidence;
import io.skewbench.harness.suite.Knob;
import io.skewbench.harness.suite.Suite;
import io.skewbench.spark.jobs.Codec;
import io.skewbench.spark.jobs.RowFileBenchmark;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import org.openjdk.jmh.annotations.Param;

/** What does compressing a shuffled row cost, and save? Expect zstd to be slower and smaller. */
@Suite(
    name = "row-codec",
    question = "What does each codec cost a shuffled row, and how many bytes does it save?",
    deciding = Metric.SHUFFLE_WRITE_BYTES)
public class RowCodec extends RowFileBenchmark {
  @Param({"lz4", "none", "snappy", "zstd-1", "zstd-3", "zstd-9"})
  @Knob(
      about = "the codec; zstd's number is its level",
      baseline = "lz4",
      choices = {"lzf", "zstd-6", "zstd-15"})
  public String codec;

  @Override
  protected Map<String, String> settings() {
    return new Codec(codec).settings();
  }

  @Override
  protected void mechanism(byte[] bytes, long checksum, Evidence evidence) throws IOException {
    new Codec(codec).requireWrote(bytes, evidence);
    if (!settings().getOrDefault(Codec.ZSTD_LEVEL, "1").equals("1")) {
      evidence.require(
          !Arrays.equals(bytes, bytesWith(Map.of(Codec.ZSTD_LEVEL, "1"))),
          "The level changes what is written",
          "level 1's bytes");
    }
  }
}
