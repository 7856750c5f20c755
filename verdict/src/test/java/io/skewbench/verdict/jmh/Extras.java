package io.skewbench.verdict.jmh;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.nio.file.Path;

/** Public data that is not part of the project. A test that asks for it is skipped without it. */
public final class Extras {
  private Extras() {}

  public static Path file(String name) {
    String folder = System.getProperty("skewbench.extras", "");
    assumeFalse(folder.isEmpty(), "skewbench.extras is not set");
    return Path.of(folder, name);
  }
}
