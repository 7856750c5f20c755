package io.skewbench.harness.fork;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skewbench.core.Json;
import io.skewbench.core.forks.ForkFiles;
import io.skewbench.core.forks.ForkRecord;
import io.skewbench.core.forks.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * This JVM's line to the runner. Under plain JMH there is none: defaults apply and records go
 * nowhere.
 */
public final class ThisFork {
  private static final Optional<ForkFiles> FILES = ForkFiles.ofThisJvm();
  private static final Settings SETTINGS =
      FILES.map(files -> Json.read(files.settings(), Settings.class)).orElseGet(Settings::defaults);

  private ThisFork() {}

  /** The work of a fork: a request in, a reply out. */
  @FunctionalInterface
  public interface Work<Q> {
    Object answer(Q request) throws Exception;
  }

  public static Settings settings() {
    return SETTINGS;
  }

  public static synchronized void send(ForkRecord record) {
    if (FILES.isPresent()) {
      try {
        Files.writeString(
            FILES.get().records(),
            Json.MAPPER.writeValueAsString(record) + "\n",
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /**
   * The body of a fork's {@code main}. It ends the JVM, since engines leave threads that would not.
   */
  public static <Q> void serve(Class<Q> requestType, Work<Q> work) {
    ForkFiles files = FILES.orElseThrow();
    BlockingQueue<String> requests = new LinkedBlockingQueue<>();
    Thread watchdog = new Thread(() -> listen(files, requests), "watchdog");
    watchdog.setDaemon(true);
    watchdog.start();
    try {
      while (true) {
        Json.write(files.reply(), work.answer(Json.MAPPER.readValue(requests.take(), requestType)));
        send(new ForkRecord.Done());
      }
    } catch (Throwable failure) {
      failure.printStackTrace(System.err);
      send(Failures.explain(failure));
    } finally {
      System.exit(1);
    }
  }

  /**
   * The runner holds this JVM's standard input open, so its end means that it is done or was
   * killed.
   */
  private static void listen(ForkFiles files, BlockingQueue<String> requests) {
    try {
      new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(requests::add);
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      // Again at the very end, since the engine writes until it has stopped.
      Runtime.getRuntime().addShutdownHook(new Thread(() -> files.delete(SETTINGS)));
      files.delete(SETTINGS);
    } finally {
      System.exit(0);
    }
  }
}
