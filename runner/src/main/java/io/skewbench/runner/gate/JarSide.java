package io.skewbench.runner.gate;

import static java.util.Objects.requireNonNull;

import io.skewbench.core.Refusal;
import io.skewbench.core.secrets.Secrets;
import io.skewbench.verdict.jmh.BenchmarkId;
import io.skewbench.verdict.jmh.JmhFile;
import io.skewbench.verdict.jmh.JmhMode;
import io.skewbench.verdict.jmh.JmhResult;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Fork;

/** A user's JMH jar, run by the JMH inside it. */
public final class JarSide implements OpenSide {
  private static final Duration TO_START = Duration.ofMinutes(2);
  private static final Duration FOR_SINGLE_SHOT = Duration.ofMinutes(10);
  private static final int TIMES_PLANNED = 3;

  /** {@code number} is the host's. */
  private record Job(int number, Duration limit) {}

  private final Path jar;
  private final String include;
  private final JmhArguments options;
  private final @Nullable Duration timeout;
  private final Map<BenchmarkId, Job> jobs = new LinkedHashMap<>();
  private final Secrets secrets;
  private volatile @Nullable PrintWriter log;
  private @Nullable HostProcess host;

  /** Lists the jar's benchmarks. Without a {@code timeout}, each gets one from its own settings. */
  public JarSide(Path jar, String include, JmhArguments options, @Nullable Duration timeout) {
    this.jar = jar;
    this.include = include;
    this.options = options;
    this.timeout = timeout;
    this.secrets = options.secrets();
    requireJar(jar);
    try {
      start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String name() {
    return jar.toString();
  }

  @Override
  public List<BenchmarkId> benchmarks() {
    return List.copyOf(jobs.keySet());
  }

  @Override
  public boolean sharesForks() {
    return false;
  }

  @Override
  public Map<String, String> setup() {
    return Map.of();
  }

  @Override
  public Secrets secrets() {
    return secrets;
  }

  @Override
  public void logTo(Path file) {
    try {
      log = new PrintWriter(Files.newBufferedWriter(file), true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Fork fork(List<BenchmarkId> benchmarks) {
    Map<BenchmarkId, JmhResult> results = new HashMap<>();
    try {
      for (BenchmarkId id : benchmarks) {
        Job job = requireNonNull(jobs.get(id));
        HostProcess running = host != null ? host : start();
        running.request(job.number());
        Optional<List<String>> reply = running.reply(job.limit());
        if (reply.isEmpty() || reply.get().get(0).equals(JmhHost.FAILED)) {
          stop();
          return reply
              .map(words -> new Failed("failed: " + firstLine(words.get(1))))
              .orElse(OpenSide.hung(job.limit()));
        }
        JmhFile.read(running.result()).forEach(result -> results.put(id, result.redacted()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Measured(results);
  }

  @Override
  public void close() {
    stop();
    Optional.ofNullable(log).ifPresent(PrintWriter::close);
  }

  private HostProcess start() throws IOException {
    HostProcess started = new HostProcess(jar, include, options.words(), this::print);
    host = started;
    for (int number = 0; ; number++) {
      List<String> words =
          started.reply(TO_START).orElse(List.of(JmhHost.FAILED, "it did not answer"));
      if (words.get(0).equals(JmhHost.DONE)) {
        return started;
      } else if (words.get(0).equals(JmhHost.FAILED)) {
        stop();
        throw new Refusal(
            "cannot list the benchmarks of "
                + jar
                + " ("
                + firstLine(words.get(1))
                + "); check JMH's options, and give a jar that holds JMH and the benchmarks, such as benchmarks.jar");
      }
      add(number, words);
    }
  }

  private void add(int number, List<String> words) {
    Map<String, String> params = new HashMap<>();
    words.stream()
        .skip(5)
        .map(word -> word.split("=", 2))
        .forEach(param -> params.put(param[0], param[1]));
    BenchmarkId id =
        new BenchmarkId(
            words.get(1), JmhMode.withId(words.get(2)), params, Integer.parseInt(words.get(3)));
    long planned = Long.parseLong(words.get(4));
    Duration allowed =
        planned < 0 ? FOR_SINGLE_SHOT : TO_START.plusSeconds(TIMES_PLANNED * planned);
    jobs.putIfAbsent(id, new Job(number, timeout != null ? timeout : allowed));
  }

  private void stop() {
    if (host != null) {
      host.close();
      host = null;
    }
  }

  private void print(String line) {
    Optional.ofNullable(log).ifPresent(file -> file.println(secrets.scrub(line)));
  }

  private String firstLine(String text) {
    return secrets.scrub(text).lines().findFirst().orElse("");
  }

  private static void requireJar(Path jar) {
    try {
      new ZipFile(jar.toFile()).close();
    } catch (IOException e) {
      throw new Refusal(
          jar
              + " is not a readable jar; give a JMH benchmarks.jar, or use 'compare' for result files",
          e);
    }
  }
}
