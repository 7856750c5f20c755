package io.skewbench.spark.input;

import io.skewbench.core.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/**
 * The first bytes of a file, decompressed, from which its format is told.
 *
 * @param charset the one that the user named for text
 */
record FileHead(String name, ByteBuffer bytes, Charset charset) {
  private static final int SIZE = 1 << 20;

  static FileHead of(Path file, Configuration hadoop, Charset charset) throws IOException {
    try (InputStream in = open(file, hadoop)) {
      return new FileHead(file.getName(), ByteBuffer.wrap(in.readNBytes(SIZE)), charset);
    }
  }

  static InputStream open(Path file, Configuration hadoop) throws IOException {
    CompressionCodec codec = new CompressionCodecFactory(hadoop).getCodec(file);
    InputStream raw = file.getFileSystem(hadoop).open(file);
    return codec == null ? raw : codec.createInputStream(raw);
  }

  boolean whole() {
    return bytes.limit() < SIZE;
  }

  boolean isParquet() {
    return startsWith("PAR1");
  }

  /** A CSV header may start with these three letters too, but holds no NUL. */
  boolean isOrc() {
    return startsWith("ORC") && IntStream.range(0, bytes.limit()).anyMatch(i -> bytes.get(i) == 0);
  }

  /** The whole lines. Spark would turn all bytes that it cannot decode into one character. */
  String text() {
    CharBuffer chars = CharBuffer.allocate(bytes.limit());
    boolean fits = !charset.newDecoder().decode(bytes.duplicate(), chars, whole()).isError();
    String text = chars.flip().toString().replaceFirst("^\uFEFF", "");
    if (!fits || text.indexOf('\0') >= 0) {
      throw undecodable();
    }
    return whole()
        ? text
        : text.substring(0, Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1);
  }

  CsvLayout csv() {
    return CsvLayout.of(name, text(), whole());
  }

  Refusal undecodable() {
    return new Refusal(
        ("%s is not Parquet, ORC or %s text; name its encoding, as in --encoding windows-1252 or"
                + " --encoding UTF-16, and name compressed text for its codec, as in .csv.gz")
            .formatted(name, charset));
  }

  private boolean startsWith(String magic) {
    byte[] start = magic.getBytes(StandardCharsets.US_ASCII);
    return bytes.limit() >= start.length
        && bytes.slice(0, start.length).equals(ByteBuffer.wrap(start));
  }
}
