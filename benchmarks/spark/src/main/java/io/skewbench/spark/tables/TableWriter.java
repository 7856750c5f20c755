package io.skewbench.spark.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skewbench.core.Refusal;
import io.skewbench.core.forks.Generation;
import io.skewbench.datagen.tables.Table;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Writes a table as a folder of equal parts. It is made under a draft name and ends with a {@code
 * _SUCCESS} file, which describes the parts, so that neither an interrupted write nor a truncated
 * part is taken for a whole table.
 */
public record TableWriter(Configuration hadoop) {
  private static final String DRAFT = "_draft-";
  private static final String SUCCESS = "_SUCCESS";
  private static final int TAIL_BYTES = 4096;
  private static final Duration ABANDONED_AFTER = Duration.ofHours(6);

  /** Writes the table there unless it is there already, whole. */
  public void ensure(Table table, int files, Generation.Format format, Path folder)
      throws IOException {
    FileSystem fs = folder.getFileSystem(hadoop);
    if (isWhole(fs, folder)) {
      return;
    }
    fs.setWriteChecksum(false);
    Path draft = new Path(folder.getParent(), DRAFT + UUID.randomUUID());
    makeFolder(fs, draft);
    try {
      removeAbandonedDrafts(fs, folder.getParent());
      IntStream.range(0, files)
          .parallel()
          .forEach(part -> writePart(table, part, files, format, draft));
      try (OutputStream out = fs.create(new Path(draft, SUCCESS))) {
        out.write(inventory(fs, draft));
      }
      // Another run may have finished the same table meanwhile, and be reading it.
      if (!isWhole(fs, folder)) {
        fs.delete(folder, true);
        if (!fs.rename(draft, folder)) {
          throw new IOException("cannot rename " + draft + " to " + folder);
        }
      }
    } finally {
      fs.delete(draft, true);
    }
  }

  private static void makeFolder(FileSystem fs, Path draft) {
    String cause = "no permission, or a read-only disk";
    try {
      if (fs.mkdirs(draft)) {
        return;
      }
    } catch (IOException e) {
      cause = String.valueOf(e.getMessage()).lines().findFirst().orElse(cause);
    }
    throw new Refusal(
        "cannot write generated tables to %s (%s); make it writable, or choose another place with --data-dir or XDG_CACHE_HOME"
            .formatted(draft.getParent(), cause));
  }

  private void writePart(Table table, int part, int files, Generation.Format format, Path draft) {
    try {
      new PartWriter(table, hadoop)
          .write(
              table.part(part, files),
              format,
              new Path(draft, String.format(Locale.ROOT, "part-%05d.%s", part, format)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isWhole(FileSystem fs, Path folder) throws IOException {
    if (!fs.exists(new Path(folder, SUCCESS))) {
      return false;
    }
    try (InputStream in = fs.open(new Path(folder, SUCCESS))) {
      return Arrays.equals(in.readAllBytes(), inventory(fs, folder));
    }
  }

  /** Each part's length and a checksum of its end, which a crash may leave as zeros. */
  private static byte[] inventory(FileSystem fs, Path folder) throws IOException {
    FileStatus[] parts = fs.listStatus(folder, file -> file.getName().startsWith("part-"));
    Arrays.sort(parts);
    StringBuilder lines = new StringBuilder(parts.length + " parts\n");
    for (FileStatus part : parts) {
      CRC32 tail = new CRC32();
      try (FSDataInputStream in = fs.open(part.getPath())) {
        in.seek(Math.max(0, part.getLen() - TAIL_BYTES));
        tail.update(in.readAllBytes());
      }
      lines.append(
          "%s %s %x\n".formatted(part.getPath().getName(), part.getLen(), tail.getValue()));
    }
    return lines.toString().getBytes(UTF_8);
  }

  private static void removeAbandonedDrafts(FileSystem fs, Path parent) throws IOException {
    for (FileStatus draft : fs.listStatus(parent, file -> file.getName().startsWith(DRAFT))) {
      if (Instant.ofEpochMilli(draft.getModificationTime())
          .plus(ABANDONED_AFTER)
          .isBefore(Instant.now())) {
        fs.delete(draft.getPath(), true);
      }
    }
  }
}
