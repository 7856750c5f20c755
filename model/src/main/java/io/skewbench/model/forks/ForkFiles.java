package io.skewbench.model.forks;

import java.nio.file.Path;
import java.util.Optional;

/** The files in a fork's private scratch folder, through which it talks to the command line. */
public record ForkFiles(Path folder) {
  /** The system property that names the folder. Plain JMH runs without it. */
  public static final String PROPERTY = "skewbench.fork";

  public static Optional<ForkFiles> ofThisJvm() {
    return Optional.ofNullable(System.getProperty(PROPERTY))
        .map(folder -> new ForkFiles(Path.of(folder)));
  }

  public Path settings() {
    return folder.resolve("settings.json");
  }

  public Path request() {
    return folder.resolve("request.json");
  }

  public Path reply() {
    return folder.resolve("reply.json");
  }

  /** One {@link ForkRecord} a line. */
  public Path records() {
    return folder.resolve("records.jsonl");
  }
}
