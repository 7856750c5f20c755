package io.skewbench.runner.engines;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Starting and ending the JVMs that commands fork. */
public final class Processes {
  private static final long SECONDS_TO_DIE = 5;

  private Processes() {}

  /** The launcher of the JVM that runs this program. */
  public static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  /** Kills a process and all below it, and waits until they are gone. */
  public static void kill(ProcessHandle root) {
    List<ProcessHandle> tree =
        Stream.concat(Stream.of(root), root.descendants()).filter(ProcessHandle::isAlive).toList();
    tree.forEach(ProcessHandle::destroyForcibly);
    tree.forEach(
        process ->
            process.onExit().completeOnTimeout(process, SECONDS_TO_DIE, TimeUnit.SECONDS).join());
  }
}
