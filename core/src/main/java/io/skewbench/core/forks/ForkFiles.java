package io.skewbench.core.forks;

import io.skewbench.core.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A fork's private scratch folder, and the one protocol: a request is a line of JSON on the fork's
 * standard input; the fork appends records, and ends them with a failure, or with a reply and
 * {@link ForkRecord.Done}. When its input closes, it cleans up and exits.
 */
public record ForkFiles(Path folder) {
  /** The system property that names the folder. Plain JMH runs without it. */
  public static final String PROPERTY = "skewbench.fork";

  public static final String LOCAL_DIRS = "spark.local.dir";

  public static Optional<ForkFiles> ofThisJvm() {
    return Optional.ofNullable(System.getProperty(PROPERTY))
        .map(folder -> new ForkFiles(Path.of(folder)));
  }

  /** This fork's own folders within the disks that the user chose for shuffle files, if any. */
  public List<Path> localDirs(Settings settings) {
    return Stream.ofNullable(settings.conf().get(LOCAL_DIRS))
        .flatMap(list -> Stream.of(list.split(",")))
        .map(disk -> Path.of(disk.strip()).resolve(folder.getFileName()))
        .toList();
  }

  public Path settings() {
    return folder.resolve("settings.json");
  }

  /** What the fork prints. */
  public Path output() {
    return folder.resolve("output.log");
  }

  public Path reply() {
    return folder.resolve("reply.json");
  }

  /** One {@link ForkRecord} a line. */
  public Path records() {
    return folder.resolve("records.jsonl");
  }

  /** Removes all that the fork wrote. */
  public void delete(Settings settings) {
    localDirs(settings).forEach(Folders::delete);
    Folders.delete(folder);
  }
}
