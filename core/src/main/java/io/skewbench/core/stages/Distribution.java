package io.skewbench.core.stages;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.stream.LongStream;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/**
 * Task times or sizes, to three significant digits, in memory that does not grow with their number.
 * Stored as HdrHistogram's compressed encoding in Base64.
 */
public final class Distribution {
  private final Histogram histogram;

  private Distribution(Histogram histogram) {
    this.histogram = histogram;
  }

  public static Distribution of(LongStream values) {
    Histogram histogram = new Histogram(3);
    values.forEachOrdered(value -> histogram.recordValue(Math.max(0, value)));
    return new Distribution(histogram);
  }

  @JsonCreator
  static Distribution decode(String text) throws DataFormatException {
    return new Distribution(
        Histogram.decodeFromCompressedByteBuffer(
            ByteBuffer.wrap(Base64.getDecoder().decode(text)), 0));
  }

  @JsonValue
  String encode() {
    ByteBuffer buffer = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
    byte[] bytes = new byte[histogram.encodeIntoCompressedByteBuffer(buffer)];
    buffer.get(0, bytes);
    return Base64.getEncoder().encodeToString(bytes);
  }

  public long count() {
    return histogram.getTotalCount();
  }

  /** The value at a percentile from 0 to 100. */
  public long percentile(double percentile) {
    return histogram.getValueAtPercentile(percentile);
  }

  public long median() {
    return percentile(50);
  }

  public long max() {
    return histogram.getMaxValue();
  }
}
