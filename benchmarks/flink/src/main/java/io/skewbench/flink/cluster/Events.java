package io.skewbench.flink.cluster;

import io.skewbench.datagen.keys.KeySampler;
import io.skewbench.datagen.keys.KeySpec;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * The suites' input: rows of {@code (device, seq)}, where {@code seq} is the row's number and the
 * device is the generator's key for it. A null key is device 0.
 *
 * @param keys a {@link KeySpec}
 * @param first the number of the first row
 */
public record Events(String keys, long seed, long first, long rows) {
  private static final LongAdder GENERATED = new LongAdder();

  /** The rows that jobs have generated since the last call. */
  public static long takeGenerated() {
    return GENERATED.sumThenReset();
  }

  public DataStream<Row> in(StreamExecutionEnvironment environment) {
    return environment
        .fromSequence(first, first + rows - 1)
        .map(
            new RowOfNumber(keys, seed),
            Types.ROW_NAMED(new String[] {"device", "seq"}, Types.LONG, Types.LONG));
  }

  /** Gives each row's device and number, in order and without Flink. */
  public void forEach(BiConsumer<Long, Long> action) {
    KeySampler devices = KeySpec.parse(keys).sampler(seed);
    LongStream.range(first, first + rows).forEach(row -> action.accept(devices.key(row), row));
  }

  private static final class RowOfNumber implements MapFunction<Long, Row> {
    private static final long serialVersionUID = 1L;

    private final String keys;
    private final long seed;
    private transient @Nullable KeySampler devices;

    RowOfNumber(String keys, long seed) {
      this.keys = keys;
      this.seed = seed;
    }

    @Override
    public Row map(Long row) {
      if (devices == null) {
        devices = KeySpec.parse(keys).sampler(seed);
      }
      GENERATED.increment();
      return Row.of(devices.key(row), row);
    }
  }
}
