package io.skewbench.spark.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.spark.engine.SparkEngine;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs a script in a JVM of its own, and kills that while a task is writing. */
final class KilledRun {
  /** The end of a SELECT that gives one row at once, and then takes days. */
  static final String ENDLESS_IDS =
      "id FROM range(0, 1000000000000000, 1, 1) WHERE id = 0 OR xxhash64(id) = 0";

  private static final String LAST_STATEMENT = "last-statement";

  private KilledRun() {}

  public static void main(String[] arguments) throws IOException {
    Map<String, String> conf = new HashMap<>();
    for (int index = 1; index < arguments.length; index += 2) {
      conf.put(arguments[index], arguments[index + 1]);
    }
    Script script = Script.parse("job.sql", arguments[0], Map.of());
    ScriptRun.analyse(
        script,
        SparkEngine.session(conf),
        number -> true,
        (statement, query) -> {
          if (statement.number() == script.statements().size()) {
            assertThat(new File(System.getProperty("java.io.tmpdir"), LAST_STATEMENT).mkdir())
                .isTrue();
          }
        });
  }

  /**
   * The script's last statement must be an endless write of Parquet files, which Hadoop's committer
   * makes.
   */
  static void during(String sql, Map<String, String> conf, Path scratch)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(List.of(ProcessHandle.current().info().command().orElseThrow()));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-Djava.io.tmpdir=" + scratch, KilledRun.class.getName(), sql));
    conf.forEach((key, value) -> command.addAll(List.of(key, value)));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(scratch.resolve("log").toFile());
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    Process job = builder.start();
    try {
      while (!(Files.exists(scratch.resolve(LAST_STATEMENT)) && isWriting(scratch))) {
        assertThat(job.waitFor(100, TimeUnit.MILLISECONDS))
            .as(Files.readString(scratch.resolve("log")))
            .isFalse();
      }
    } finally {
      job.destroyForcibly().waitFor();
    }
  }

  private static boolean isWriting(Path scratch) throws IOException {
    try (Stream<Path> files = Files.walk(scratch)) {
      return files.anyMatch(file -> file.toString().matches(".*/_temporary/.*\\.parquet"));
    } catch (UncheckedIOException vanishedWhileListing) {
      return false;
    }
  }
}
