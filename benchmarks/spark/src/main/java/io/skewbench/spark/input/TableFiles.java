package io.skewbench.spark.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skewbench.core.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/**
 * What a path holds, learnt from its first data file and without a full listing.
 *
 * @param path as Spark's reader wants it
 * @param alone whether {@code first} is the only file
 * @param head the first bytes of {@code first}, decompressed
 */
record TableFiles(String path, FileStatus first, boolean alone, ByteBuffer head) {
  private static final int HEAD_BYTES = 1 << 20;

  /** Their folders keep replaced and deleted rows, which a plain read would count. */
  private static final Map<String, String> TABLE_FORMATS =
      Map.of("_delta_log", "Delta", ".hoodie", "Hudi");

  static TableFiles find(String pathOrUri, Configuration hadoop) throws IOException {
    Path path = new Path(pathOrUri);
    FileSystem fs = path.getFileSystem(hadoop);
    // A name such as "orders [2].csv" means that file, though Spark would take it for a glob.
    boolean literal = fs.exists(path);
    FileStatus[] roots = literal ? new FileStatus[] {fs.getFileStatus(path)} : fs.globStatus(path);
    if (roots == null || roots.length == 0) {
      throw new Refusal(pathOrUri + " does not exist; check the path");
    }
    if (literal && roots[0].isFile() && hidden(roots[0])) {
      throw new Refusal(pathOrUri + " starts with _ or a dot, so Spark skips it; rename it");
    }
    FileStatus first =
        (literal && roots[0].isDirectory()
                ? firstFile(fs, fs.listStatus(path))
                : firstFile(fs, roots))
            .orElseThrow(
                () -> new Refusal(pathOrUri + " is empty; give a file or folder that has rows"));
    CompressionCodec codec = new CompressionCodecFactory(hadoop).getCodec(first.getPath());
    try (InputStream raw = fs.open(first.getPath());
        InputStream in = codec == null ? raw : codec.createInputStream(raw)) {
      return new TableFiles(
          literal ? pathOrUri.replaceAll("[\\[\\]{}*?\\\\]", "\\\\$0") : pathOrUri,
          first,
          roots.length == 1 && roots[0].isFile(),
          ByteBuffer.wrap(in.readNBytes(HEAD_BYTES)));
    }
  }

  /** The first file's name for a message. */
  String name() {
    return first.getPath().getName();
  }

  boolean headIsWholeFile() {
    return head.limit() < HEAD_BYTES;
  }

  boolean startsWith(String magic) {
    byte[] bytes = magic.getBytes(StandardCharsets.ISO_8859_1);
    return head.limit() >= bytes.length
        && head.slice(0, bytes.length).equals(ByteBuffer.wrap(bytes));
  }

  boolean isPartitionedBy(String column) {
    return !alone && first.getPath().toString().contains("/" + column + "=");
  }

  /** The head's whole lines. Spark would turn bytes that are not UTF-8 into one character. */
  String text() {
    CharBuffer chars = CharBuffer.allocate(head.limit());
    boolean utf8 = !UTF_8.newDecoder().decode(head.duplicate(), chars, headIsWholeFile()).isError();
    String text = chars.flip().toString().replaceFirst("^\uFEFF", "");
    if (!utf8 || text.indexOf('\0') >= 0) {
      throw new Refusal(
          name()
              + " is not Parquet, ORC or UTF-8 text; save it as CSV in the UTF-8 encoding, and name"
              + " compressed text for its codec, as in .csv.gz");
    }
    return headIsWholeFile()
        ? text
        : text.substring(0, Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1);
  }

  private static Optional<FileStatus> firstFile(FileSystem fs, FileStatus[] entries)
      throws IOException {
    Arrays.sort(entries);
    for (FileStatus entry : entries) {
      String format = TABLE_FORMATS.get(entry.getPath().getName());
      if (format != null) {
        throw new Refusal(
            "%s is a %s table, whose files include replaced rows; export a snapshot as Parquet"
                .formatted(entry.getPath().getParent(), format));
      }
    }
    for (FileStatus entry : entries) {
      if (hidden(entry)) {
        continue;
      }
      Optional<FileStatus> found =
          entry.isDirectory()
              ? firstFile(fs, fs.listStatus(entry.getPath()))
              : Optional.of(entry).filter(file -> file.getLen() > 0);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private static boolean hidden(FileStatus entry) {
    String name = entry.getPath().getName();
    return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
  }
}
