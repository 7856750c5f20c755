package io.skewbench.spark.internals;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.spark.SparkConf;
import org.apache.spark.executor.ShuffleWriteMetrics;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.serializer.SerializerManager;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.UnsafeRowSerializer;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.DiskBlockObjectWriter;
import org.apache.spark.storage.TempShuffleBlockId;

/**
 * One partition's file, written as the bypass writer does: SQL's serializer, then the codec, then
 * the file buffer.
 */
public final class ShuffleFile {
  private final File file;
  private final int bufferBytes;
  private final BlockId block = new TempShuffleBlockId(UUID.randomUUID());
  private final SerializerManager streams;
  private final SerializerInstance serializer = new UnsafeRowSerializer(1, null).newInstance();
  private final UnsafeRow row = new UnsafeRow(1);

  public ShuffleFile(File file, int bufferBytes, SparkConf conf) {
    this.file = file;
    this.bufferBytes = bufferBytes;
    streams = new SerializerManager(new JavaSerializer(conf), conf);
  }

  /**
   * Writes records 0 until {@code count}, each a multiple of 8 bytes long, and gives how many Spark
   * counted.
   */
  public long write(int count, IntFunction<byte[]> records) {
    ShuffleWriteMetrics metrics = new ShuffleWriteMetrics();
    try (DiskBlockObjectWriter writer =
        new DiskBlockObjectWriter(file, streams, serializer, bufferBytes, false, metrics, block)) {
      for (int index = 0; index < count; index++) {
        byte[] record = records.apply(index);
        row.pointTo(record, record.length);
        writer.write(0, row);
      }
      writer.commitAndGet();
    }
    return metrics.recordsWritten();
  }

  public void read(Consumer<byte[]> records) throws IOException {
    try (InputStream in = streams.wrapStream(block, Files.newInputStream(file.toPath()))) {
      var pairs = serializer.deserializeStream(in).asKeyValueIterator();
      while (pairs.hasNext()) {
        records.accept(((UnsafeRow) pairs.next()._2()).getBytes());
      }
    }
  }
}
