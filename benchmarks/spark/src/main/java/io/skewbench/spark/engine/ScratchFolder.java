package io.skewbench.spark.engine;

import io.skewbench.harness.fork.ThisFork;
import io.skewbench.spark.internals.Driver;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/**
 * A folder that every task can reach, deleted on closing. For embedded Spark it lies in the fork's
 * temporary folder, which the runner deletes even after a kill; for a cluster, in the data folder.
 */
public final class ScratchFolder implements AutoCloseable {
  private final FileSystem files;
  private final Path root;
  private int made;

  public ScratchFolder(SparkSession session) {
    Path parent =
        SparkEngine.embedded()
            ? new Path(new File(System.getProperty("java.io.tmpdir")).toURI())
            : new Path(ThisFork.settings().dataDir());
    try {
      files = parent.getFileSystem(Driver.hadoopConf(session));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    root = files.makeQualified(new Path(parent, "scratch-" + UUID.randomUUID()));
  }

  /** The URI of a new folder inside, which does not exist yet. */
  public String next() {
    return new Path(root, Integer.toString(made++)).toString();
  }

  @Override
  public void close() {
    try {
      files.delete(root, true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
