package io.skewbench.runner.subjects;

import io.skewbench.core.Refusal;
import io.skewbench.runner.engines.Home;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** Where a command stores its results. What is already there is never overwritten. */
public final class OutDirectory {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").withZone(ZoneId.systemDefault());

  private OutDirectory() {}

  /** Refuses a chosen place that is taken, without creating anything. */
  public static void check(@Nullable Path chosen) {
    if (chosen != null && Files.exists(chosen)) {
      String[] entries = chosen.toFile().list();
      if (entries == null || entries.length > 0) {
        throw new Refusal(chosen + " exists and is not an empty directory; choose another --out");
      }
    }
  }

  /**
   * Creates the chosen directory, or a new one under {@code results/} named for the time and the
   * command.
   */
  public static Path create(@Nullable Path chosen, Home home, String command) {
    check(chosen);
    try {
      if (chosen != null) {
        return Files.createDirectories(chosen);
      }
      Path results = Files.createDirectories(home.results());
      String name = STAMP.format(Instant.now()) + "-" + command;
      Path folder = results.resolve(name);
      for (int twin = 2; Files.exists(folder); twin++) {
        folder = results.resolve(name + "-" + twin);
      }
      return Files.createDirectory(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
