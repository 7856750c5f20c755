package io.skewbench.runner.engines;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skewbench.core.Folders;
import io.skewbench.core.Json;
import io.skewbench.core.Refusal;
import io.skewbench.core.RunFailed;
import io.skewbench.core.forks.ForkFiles;
import io.skewbench.core.forks.ForkRecord;
import io.skewbench.core.forks.Settings;
import io.skewbench.core.secrets.Secrets;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Runs one JVM on an engine's class path. However it ends, no process and no scratch file is left:
 * the engine's temporary files all live in one private folder.
 *
 * @param log receives what the engine prints, with secrets removed
 */
public record ForkedJvm(Engine engine, Settings settings, Path log) {
  private static final long POLL_MILLIS = 100;
  private static final int KILLED = 137;

  /** What a fork sent back. */
  public record Result<R>(R reply, List<ForkRecord> records) {}

  /** Runs a one-off job whose log is kept only if the engine fails. */
  public static <R> R ask(
      Engine engine, Settings settings, String mainClass, Object request, Class<R> replyType) {
    return Shutdown.postponedDuring(
        () -> {
          try {
            Path log = Files.createTempFile("skewbench-", ".log");
            boolean keep = false;
            try {
              return new ForkedJvm(engine, settings, log)
                  .call(mainClass, request, replyType, () -> {})
                  .reply();
            } catch (RunFailed e) {
              keep = !Shutdown.requested();
              throw keep ? new RunFailed(e.getMessage() + "; see " + log) : e;
            } finally {
              if (!keep) {
                Files.delete(log);
              }
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /**
   * Gives the request to a {@code main} that calls {@code ThisFork.serve}.
   *
   * @param onStep told of each finished check or timed run
   * @throws Refusal if the fork refused the user's input
   * @throws RunFailed if it failed, died or was interrupted
   */
  public <R> Result<R> call(String mainClass, Object request, Class<R> replyType, Runnable onStep) {
    return Shutdown.postponedDuring(
        () -> {
          try {
            ForkFiles files = new ForkFiles(Files.createTempDirectory("skewbench-"));
            try {
              Json.write(files.settings(), settings);
              Json.write(files.request(), request);
              Files.createFile(files.records());
              ClassArchive classes = new ClassArchive(engine);
              Result<R> result =
                  collect(files, run(files, classes.flags(files), mainClass, onStep), replyType);
              classes.learn(files);
              return result;
            } finally {
              files.localDirs(settings).forEach(Folders::delete);
              Folders.delete(files.folder());
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private int run(ForkFiles files, List<String> flags, String mainClass, Runnable onStep)
      throws IOException {
    List<String> command = new ArrayList<>(List.of(Processes.java()));
    command.addAll(engine.jvmArgs());
    command.addAll(flags);
    command.add("-Djava.io.tmpdir=" + files.folder());
    command.add("-XX:ErrorFile=" + files.folder().resolve("crash.log"));
    command.add("-D" + ForkFiles.PROPERTY + "=" + files.folder());
    command.addAll(List.of("-cp", engine.classPath(), mainClass));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    // These would move shuffle files out of the scratch folder.
    builder.environment().keySet().removeAll(Set.of("SPARK_LOCAL_DIRS", "SPARK_EXECUTOR_DIRS"));
    Process process = builder.start();
    CompletableFuture<Void> copying = CompletableFuture.runAsync(() -> copyToLog(process));
    Set<ProcessHandle> descendants = new HashSet<>();
    try (RandomAccessFile records = new RandomAccessFile(files.records().toFile(), "r")) {
      while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS) && !Shutdown.requested()) {
        if (reportSteps(records, onStep)) {
          process.descendants().forEach(descendants::add);
        }
      }
      reportSteps(records, onStep);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      descendants.forEach(Processes::kill);
      Processes.kill(process.toHandle());
    }
    copying.exceptionally(diskFull -> null).join();
    return process.onExit().join().exitValue();
  }

  /** Only counts lines, since parsing them now would take a core from the job being timed. */
  private static boolean reportSteps(RandomAccessFile records, Runnable onStep) throws IOException {
    byte[] fresh = new byte[(int) (records.length() - records.getFilePointer())];
    records.readFully(fresh);
    new String(fresh, UTF_8)
        .lines()
        .filter(
            line ->
                line.startsWith("{\"type\":\"ForkRecord$Sample")
                    || line.startsWith("{\"type\":\"ForkRecord$Checked"))
        .forEach(line -> onStep.run());
    return fresh.length > 0;
  }

  private void copyToLog(Process process) {
    Secrets secrets = engine.target().secrets();
    try (BufferedReader output = process.inputReader(UTF_8)) {
      // A PrintWriter, so that the fork's output is still drained when the log's disk is full.
      try (PrintWriter file =
          new PrintWriter(
              Files.newBufferedWriter(log, StandardOpenOption.CREATE, StandardOpenOption.APPEND),
              true)) {
        output.lines().map(secrets::scrub).forEach(file::println);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private <R> Result<R> collect(ForkFiles files, int exitCode, Class<R> replyType)
      throws IOException {
    if (Shutdown.requested()) {
      throw new RunFailed("interrupted");
    }
    String text = new String(Files.readAllBytes(files.records()), UTF_8);
    List<ForkRecord> records = new ArrayList<>();
    // A fork that died may have left half a line.
    for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
      ForkRecord record =
          Json.MAPPER.readValue(engine.target().secrets().scrub(line), ForkRecord.class);
      if (record instanceof ForkRecord.Failure failure) {
        throw failure.refusal() ? new Refusal(failure.reason()) : new RunFailed(failure.reason());
      }
      records.add(record);
    }
    if (exitCode != 0 || !Files.exists(files.reply())) {
      throw new RunFailed("the " + engine.name() + " fork " + death(files, exitCode));
    }
    return new Result<>(Json.read(files.reply(), replyType), records);
  }

  private static String death(ForkFiles files, int exitCode) {
    if (files.folder().toFile().getUsableSpace() < 1 << 20) {
      return "filled the disk of " + files.folder().getParent() + "; free some space or set TMPDIR";
    }
    return exitCode == KILLED
        ? "was killed, perhaps for lack of memory"
        : "died with exit code " + exitCode;
  }
}
