package io.skewbench.runner.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skewbench.core.Folders;
import io.skewbench.runner.engines.Processes;
import io.skewbench.runner.engines.Shutdown;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A running {@link JmhHost}. Closing it ends its fork too, and removes their temporary files. */
final class HostProcess implements AutoCloseable {
  private static final long POLL_MILLIS = 100;

  private final Path scratch;
  private final Process process;
  private final BlockingQueue<List<String>> replies = new LinkedBlockingQueue<>();

  /** {@code log} is given each line that JMH or a benchmark prints. */
  HostProcess(Path jar, String include, List<String> jmhOptions, Consumer<String> log)
      throws IOException {
    scratch = Files.createTempDirectory("skewbench-");
    Path ownCode =
        Path.of(
            URI.create(
                JmhHost.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    List<String> command =
        new ArrayList<>(
            List.of(
                Processes.java(),
                "-Djava.io.tmpdir=" + scratch,
                "-cp",
                jar.toAbsolutePath() + File.pathSeparator + ownCode,
                JmhHost.class.getName(),
                result().toString(),
                include));
    command.addAll(jmhOptions);
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    Thread listener = new Thread(() -> listen(log), "jmh-host");
    listener.setDaemon(true);
    listener.start();
  }

  /** Where each fork's result is written. */
  Path result() {
    return scratch.resolve("result.json");
  }

  void request(int job) throws IOException {
    process.getOutputStream().write((job + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  /** The words of the next reply; empty if none came in time. */
  Optional<List<String>> reply(Duration limit) {
    long start = System.nanoTime();
    try {
      while (System.nanoTime() - start < limit.toNanos() && !Shutdown.requested()) {
        List<String> reply = replies.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
        if (reply != null) {
          return Optional.of(reply);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Optional.empty();
  }

  @Override
  public void close() {
    Processes.kill(process.toHandle());
    Folders.delete(scratch);
  }

  private void listen(Consumer<String> log) {
    String last = "";
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (line.startsWith(JmhHost.MARK)) {
          replies.add(
              Stream.of(line.substring(JmhHost.MARK.length()).split(" ", -1))
                  .map(word -> URLDecoder.decode(word, UTF_8))
                  .toList());
        } else if (!line.isEmpty()) {
          last = line;
          log.accept(line);
        }
      }
    } catch (IOException e) {
      last = e.toString();
    }
    replies.add(List.of(JmhHost.FAILED, "JMH ended after '" + last.strip() + "'"));
  }
}
