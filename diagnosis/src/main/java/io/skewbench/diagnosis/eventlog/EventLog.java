package io.skewbench.diagnosis.eventlog;

import io.skewbench.core.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.zip.ZipException;

/** Reads a log in one pass. Memory follows the tasks of the queries that are open at one time. */
public final class EventLog {
  private EventLog() {}

  /**
   * Gives each query to the sink as it ends.
   *
   * @param path a log file, a rolling directory, or the zip that the history server makes of either
   * @throws Refusal if it is no event log, or is corrupt before its last line
   */
  public static Application read(Path path, Consumer<Query> sink) {
    if (!Files.exists(path)) {
      throw new Refusal(
          path.toString().matches("\\w{2,}:/.*")
              ? "the event log must be on this machine; copy it here first"
              : path + " does not exist; give an event log file or an eventlog_v2_ directory");
    }
    try {
      if (Files.isRegularFile(path) && path.toString().toLowerCase(Locale.ROOT).endsWith(".zip")) {
        try (FileSystem zip = FileSystems.newFileSystem(path)) {
          return replay(LogFiles.at(zip.getPath("/"), path.toString()), sink);
        }
      }
      return replay(LogFiles.at(path, path.toString()), sink);
    } catch (ZipException e) {
      throw new Refusal(path + " is a damaged archive; download it again", e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Application replay(LogFiles files, Consumer<Query> sink) throws IOException {
    Replay replay = new Replay(sink);
    EventParser parser = new EventParser(replay);
    for (Iterator<Path> parts = files.parts().iterator(); parts.hasNext(); ) {
      Path part = parts.next();
      parser.read(part, part.toString(), !parts.hasNext());
    }
    return replay.finish(files.notes());
  }
}
