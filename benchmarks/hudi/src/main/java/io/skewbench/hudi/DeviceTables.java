package io.skewbench.hudi;

import io.skewbench.core.Folders;
import io.skewbench.flink.cluster.Events;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/**
 * Tables for jobs to work on, in the temporary folder. One with rows is written once, then copied.
 */
final class DeviceTables {
  /** The file groups of a table that starts with rows. */
  static final int GROUPS = 4;

  private record Content(Events events, Session.Mode mode) {}

  private static final Map<Content, Path> ORIGINALS = new HashMap<>();

  private DeviceTables() {}

  static Path empty() throws IOException {
    return Files.createTempDirectory("hudi-");
  }

  static synchronized Path holding(Events events, Session.Mode mode) throws Exception {
    Content content = new Content(events, mode);
    Path original = ORIGINALS.get(content);
    if (original == null) {
      Path table = empty();
      Runtime.getRuntime().addShutdownHook(new Thread(() -> Folders.delete(table)));
      Session session = new Session(table, mode);
      session
          .cluster()
          .run(session.write(events, Map.of(HintedOperator.ASSIGNER, GROUPS)).getJobGraph());
      ORIGINALS.put(content, table);
      original = table;
    }
    Path copy = empty();
    FileUtils.copyDirectory(original.toFile(), copy.toFile());
    return copy;
  }
}
