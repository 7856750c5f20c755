package io.skewbench.harness.fork;

import io.skewbench.core.Folders;
import io.skewbench.core.Json;
import io.skewbench.core.forks.ForkFiles;
import io.skewbench.core.forks.ForkRecord;
import io.skewbench.core.forks.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/**
 * This JVM's line to the command line. Under plain JMH there is none: defaults apply and records go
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
    dieWithParent(files);
    int status = 1;
    try {
      Json.write(files.reply(), work.answer(Json.read(files.request(), requestType)));
      status = 0;
    } catch (Throwable failure) {
      failure.printStackTrace(System.err);
      send(Failures.explain(failure));
    } finally {
      System.exit(status);
    }
  }

  /** The command line holds this JVM's standard input open, so its end means that it was killed. */
  private static void dieWithParent(ForkFiles files) {
    Thread watchdog =
        new Thread(
            () -> {
              try {
                System.in.transferTo(OutputStream.nullOutputStream());
                ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
                Runtime.getRuntime()
                    .addShutdownHook(new Thread(() -> Folders.delete(files.folder())));
                Folders.delete(files.folder());
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              } finally {
                System.exit(1);
              }
            },
            "parent-watchdog");
    watchdog.setDaemon(true);
    watchdog.start();
  }
}
