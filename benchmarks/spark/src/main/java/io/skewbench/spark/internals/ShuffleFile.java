package io.skewbench.spark.internals;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.zip.Checksum;
import org.apache.spark.SparkConf;
import org.apache.spark.executor.ShuffleWriteMetrics;
import org.apache.spark.network.shuffle.checksum.ShuffleChecksumHelper;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.serializer.SerializerManager;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.DiskBlockObjectWriter;
import org.apache.spark.storage.TempShuffleBlockId;
import org.jspecify.annotations.Nullable;

/**
 * One partition's file, written as the bypass writer does: the serializer, then the codec, then the
 * file buffer.
 */
public final class ShuffleFile {
  private final File file;
  private final int bufferBytes;
  private final BlockId block = new TempShuffleBlockId(UUID.randomUUID());
  private final SerializerManager streams;
  private final SerializerInstance serializer;
  private final @Nullable String algorithm;
  private long checksum;
  private final UnsafeRow row = new UnsafeRow(1);

  public ShuffleFile(File file, int bufferBytes, SparkConf conf) {
    this(file, bufferBytes, conf, RowFormat.SQL, 1, null);
  }

  /** With a checksum by this algorithm, as Spark spells it, unless that is null. */
  public ShuffleFile(
      File file,
      int bufferBytes,
      SparkConf conf,
      RowFormat format,
      int columns,
      @Nullable String algorithm) {
    this.algorithm = algorithm;
    serializer = format.serializer(columns, conf).newInstance();
    this.file = file;
    this.bufferBytes = bufferBytes;
    streams = new SerializerManager(new JavaSerializer(conf), conf);
  }

  /**
   * Writes records 0 until {@code count}, each a multiple of 8 bytes long, and gives how many Spark
   * counted.
   */
  public long write(int count, IntFunction<byte[]> records) {
    return writeRows(
        count,
        index -> {
          byte[] record = records.apply(index);
          row.pointTo(record, record.length);
          return row;
        });
  }

  /** The same for rows of its {@link RowFormat}. */
  public long writeRows(int count, IntFunction<Object> rows) {
    Checksum sum =
        algorithm == null ? null : ShuffleChecksumHelper.getChecksumByAlgorithm(algorithm);
    ShuffleWriteMetrics metrics = new ShuffleWriteMetrics();
    try (DiskBlockObjectWriter writer =
        new DiskBlockObjectWriter(file, streams, serializer, bufferBytes, false, metrics, block)) {
      if (sum != null) {
        writer.setChecksum(sum);
      }
      for (int index = 0; index < count; index++) {
        writer.write(0, rows.apply(index));
      }
      writer.commitAndGet();
    }
    checksum = sum == null ? 0 : sum.getValue();
    return metrics.recordsWritten();
  }

  /** Of the last write; 0 without an algorithm. */
  public long checksum() {
    return checksum;
  }

  public void read(Consumer<byte[]> records) throws IOException {
    readRows(read -> records.accept(((UnsafeRow) read).getBytes()));
  }

  public void readRows(Consumer<Object> rows) throws IOException {
    try (InputStream in = streams.wrapStream(block, Files.newInputStream(file.toPath()))) {
      var pairs = serializer.deserializeStream(in).asKeyValueIterator();
      while (pairs.hasNext()) {
        rows.accept(pairs.next()._2());
      }
    }
  }
}
