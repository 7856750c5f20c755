package io.skewbench.acceptance;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Watches the addresses on which this JVM's descendants listen, through Linux's /proc. */
final class Listeners implements AutoCloseable {
  /** 127.0.0.1, the same mapped into IPv6, and ::1, as the kernel prints them. */
  static final Set<String> LOOPBACK =
      Set.of("0100007F", "0000000000000000FFFF00000100007F", "00000000000000000000000001000000");

  private static final String LISTEN = "0A";

  private final Set<String> addresses = ConcurrentHashMap.newKeySet();
  private final Timer timer = new Timer(true);

  Listeners() {
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            ProcessHandle.current().descendants().forEach(Listeners.this::look);
          }
        },
        0,
        200);
  }

  Set<String> addresses() {
    return Set.copyOf(addresses);
  }

  @Override
  public void close() {
    timer.cancel();
  }

  private void look(ProcessHandle process) {
    Path proc = Path.of("/proc", Long.toString(process.pid()));
    File[] descriptors =
        Objects.requireNonNullElse(proc.resolve("fd").toFile().listFiles(), new File[0]);
    Set<String> open = Stream.of(descriptors).map(Listeners::target).collect(Collectors.toSet());
    Stream.of("net/tcp", "net/tcp6")
        .flatMap(table -> lines(proc.resolve(table)).stream())
        .map(line -> line.strip().split("\\s+"))
        .filter(socket -> socket[3].equals(LISTEN) && open.contains("socket:[" + socket[9] + "]"))
        .forEach(socket -> addresses.add(socket[1].split(":")[0]));
  }

  private static String target(File descriptor) {
    try {
      return Files.readSymbolicLink(descriptor.toPath()).toString();
    } catch (IOException closed) {
      return "";
    }
  }

  private static List<String> lines(Path table) {
    try {
      return Files.readAllLines(table);
    } catch (IOException ended) {
      return List.of();
    }
  }
}
