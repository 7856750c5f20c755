package io.skewbench.spark.jobs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;

/** This process's count of write system calls, which Linux keeps. */
public final class WriteCalls {
  private static final Path IO = Path.of("/proc/self/io");
  private static final String FIELD = "syscw: ";

  private WriteCalls() {}

  public static OptionalLong soFar() throws IOException {
    return Files.isReadable(IO)
        ? Files.readAllLines(IO).stream()
            .filter(line -> line.startsWith(FIELD))
            .mapToLong(line -> Long.parseLong(line.substring(FIELD.length())))
            .findFirst()
        : OptionalLong.empty();
  }
}
