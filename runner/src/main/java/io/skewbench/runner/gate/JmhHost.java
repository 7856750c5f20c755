package io.skewbench.runner.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Defaults;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Drives the JMH inside a user's jar, on that jar's class path, so it uses nothing but the JDK and
 * JMH. It lists the benchmarks, then starts a fork of one for each number read from standard input.
 * One host serves a whole gate, so a fork costs no more than it does in plain JMH.
 */
public final class JmhHost {
  /** Opens each reply, among JMH's own output. Its words are URL-encoded. */
  static final String MARK = "#skewbench ";

  /** Followed by name, mode, threads, planned seconds (-1 if unknown) and each NAME=VALUE. */
  static final String BENCHMARK = "benchmark";

  static final String DONE = "done";
  static final String FAILED = "failed";

  private static final int MOST_BENCHMARKS = 100_000;

  private record Job(BenchmarkListEntry entry, Mode mode, Map<String, String> params) {}

  private final Options options;
  private final List<Job> jobs = new ArrayList<>();

  private JmhHost(Options options) {
    this.options = options;
  }

  /** Takes the result file, the expression that selects benchmarks, and JMH's options. */
  public static void main(String[] args) throws IOException {
    // The two sides take turns, but a third JMH starting between forks must not fail a benchmark.
    System.setProperty("jmh.ignoreLock", "true");
    JmhHost host;
    try {
      host = new JmhHost(new CommandLineOptions(Arrays.copyOfRange(args, 2, args.length)));
      host.list(args[1]);
    } catch (CommandLineOptionException | RuntimeException | LinkageError e) {
      reply(FAILED, String.valueOf(e.getMessage()));
      return;
    }
    reply(DONE);
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      host.fork(host.jobs.get(Integer.parseInt(line)), args[0]);
    }
  }

  private void list(String include) {
    for (BenchmarkListEntry entry :
        BenchmarkList.defaultList()
            .find(
                OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT),
                List.of(include),
                List.of())) {
      Collection<Mode> modes =
          options.getBenchModes().isEmpty() ? List.of(entry.getMode()) : options.getBenchModes();
      for (Mode mode : Mode.values()) {
        if (mode != Mode.All && (modes.contains(mode) || modes.contains(Mode.All))) {
          grid(entry).forEach(params -> announce(new Job(entry, mode, params)));
        }
      }
    }
  }

  private List<Map<String, String>> grid(BenchmarkListEntry entry) {
    List<Map<String, String>> grid = List.of(Map.of());
    for (Map.Entry<String, String[]> param : entry.getParams().orElse(Map.of()).entrySet()) {
      Collection<String> values =
          options.getParameter(param.getKey()).orElse(List.of(param.getValue()));
      // JMH marks a parameter that has no default with this value.
      if (values.isEmpty() || values.contains(Param.BLANK_ARGS)) {
        throw new IllegalArgumentException(
            "parameter '" + param.getKey() + "' has no value, so give one with -p");
      } else if (jobs.size() + (long) grid.size() * values.size() > MOST_BENCHMARKS) {
        throw new IllegalArgumentException(
            "there are more than " + MOST_BENCHMARKS + " benchmarks");
      }
      List<Map<String, String>> wider = new ArrayList<>();
      for (Map<String, String> point : grid) {
        for (String value : values) {
          Map<String, String> extended = new TreeMap<>(point);
          extended.put(param.getKey(), value);
          wider.add(extended);
        }
      }
      grid = wider;
    }
    return grid;
  }

  private void announce(Job job) {
    jobs.add(job);
    List<String> words =
        new ArrayList<>(
            List.of(
                BENCHMARK,
                job.entry().getUsername(),
                job.mode().shortLabel(),
                String.valueOf(threads(job.entry())),
                String.valueOf(
                    job.mode() == Mode.SingleShotTime ? -1 : plannedSeconds(job.entry()))));
    job.params().forEach((name, value) -> words.add(name + "=" + value));
    reply(words.toArray(String[]::new));
  }

  /** As JMH will report them: rounded up to whole groups. */
  private int threads(BenchmarkListEntry entry) {
    int asked = options.getThreads().orElse(entry.getThreads().orElse(Defaults.THREADS));
    int threads = asked > 0 ? asked : Runtime.getRuntime().availableProcessors();
    int group =
        Math.max(1, IntStream.of(options.getThreadGroups().orElse(entry.getThreadGroups())).sum());
    return (threads + group - 1) / group * group;
  }

  private long plannedSeconds(BenchmarkListEntry entry) {
    long warmup =
        options
                .getWarmupIterations()
                .orElse(entry.getWarmupIterations().orElse(Defaults.WARMUP_ITERATIONS))
            * options
                .getWarmupTime()
                .orElse(entry.getWarmupTime().orElse(Defaults.WARMUP_TIME))
                .convertTo(TimeUnit.MILLISECONDS);
    long measurement =
        options
                .getMeasurementIterations()
                .orElse(entry.getMeasurementIterations().orElse(Defaults.MEASUREMENT_ITERATIONS))
            * options
                .getMeasurementTime()
                .orElse(entry.getMeasurementTime().orElse(Defaults.MEASUREMENT_TIME))
                .convertTo(TimeUnit.MILLISECONDS);
    return TimeUnit.MILLISECONDS.toSeconds(warmup + measurement);
  }

  private void fork(Job job, String resultFile) {
    ChainedOptionsBuilder one =
        new OptionsBuilder()
            .parent(options)
            .include("^" + Pattern.quote(job.entry().getUsername()) + "$")
            .mode(job.mode())
            .forks(1)
            .warmupForks(0)
            .shouldFailOnError(true)
            .resultFormat(ResultFormatType.JSON)
            .result(resultFile);
    job.params().forEach((name, value) -> one.param(name, value));
    try {
      new Runner(one.build()).run();
      reply(DONE);
    } catch (RunnerException | RuntimeException e) {
      reply(FAILED, origin(e).toString());
    }
  }

  /** JMH wraps what a benchmark threw as a suppressed exception of the cause. */
  private static Throwable origin(Throwable problem) {
    if (problem.getSuppressed().length > 0) {
      return problem.getSuppressed()[0];
    }
    return problem.getCause() == null ? problem : origin(problem.getCause());
  }

  private static void reply(String... words) {
    System.out.println(
        Stream.of(words)
            .map(word -> URLEncoder.encode(word, UTF_8))
            .collect(joining(" ", "\n" + MARK, "")));
  }
}
