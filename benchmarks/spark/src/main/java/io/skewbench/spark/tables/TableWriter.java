package io.skewbench.spark.tables;

import io.skewbench.core.forks.Generation;
import io.skewbench.datagen.tables.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Writes a table as a folder of equal parts. It is made under a draft name and ends with a {@code
 * _SUCCESS} file, so an interrupted write is never taken for a finished one.
 */
public record TableWriter(Configuration hadoop) {
  private static final String DRAFT = "_draft-";
  private static final String SUCCESS = "_SUCCESS";
  private static final Duration ABANDONED_AFTER = Duration.ofHours(6);

  /** Writes the table there unless it is there already, whole. */
  public void ensure(Table table, int files, Generation.Format format, Path folder)
      throws IOException {
    FileSystem fs = folder.getFileSystem(hadoop);
    if (isWhole(fs, folder, files)) {
      return;
    }
    fs.setWriteChecksum(false);
    Path draft = new Path(folder.getParent(), DRAFT + UUID.randomUUID());
    fs.mkdirs(draft);
    try {
      removeAbandonedDrafts(fs, folder.getParent());
      IntStream.range(0, files)
          .parallel()
          .forEach(part -> writePart(table, part, files, format, draft));
      fs.create(new Path(draft, SUCCESS)).close();
      // Another run may have finished the same table meanwhile, and be reading it.
      if (!isWhole(fs, folder, files)) {
        fs.delete(folder, true);
        if (!fs.rename(draft, folder)) {
          throw new IOException("cannot rename " + draft + " to " + folder);
        }
      }
    } finally {
      fs.delete(draft, true);
    }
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

  private static boolean isWhole(FileSystem fs, Path folder, int files) throws IOException {
    return fs.exists(new Path(folder, SUCCESS))
        && fs.listStatus(folder, file -> file.getName().startsWith("part-")).length == files;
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
