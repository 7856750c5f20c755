package io.skewbench.runner.subjects;

import static java.util.Objects.requireNonNull;

import io.skewbench.core.forks.ForkRecord;
import io.skewbench.core.metrics.Metric;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.VariantRun;
import io.skewbench.core.stages.Distribution;
import io.skewbench.core.stages.Task;
import io.skewbench.core.stages.Trace;
import io.skewbench.core.suites.Variant;
import io.skewbench.runner.engines.Home;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The records of finished forks, folded into the parts of a run. */
public record ForkRecords(List<List<ForkRecord>> forks) {
  /** The run that they add up to, which is partial if there is a problem. */
  public Run run(Subject subject, Instant started, @Nullable String problem) {
    Measuring how = subject.measuring();
    Map<String, String> versions = new TreeMap<>(versions());
    versions.put("skewbench", Home.version());
    versions.put("java", System.getProperty("java.version"));
    return new Run(
        Run.FORMAT_VERSION,
        subject.secrets().redactCommand(how.command()),
        started.toString(),
        Duration.between(started, Instant.now()).toMillis() / 1e3,
        problem != null,
        problem,
        how.seed(),
        how.profile(),
        how.isolated(),
        how.slots(),
        versions,
        ThisMachine.describe(),
        subject.jvmArgs(),
        subject.secrets().redact(subject.settings()),
        suiteSeconds(),
        subject.suites(),
        subject.variants().stream().flatMap(variant -> of(variant).stream()).toList(),
        null);
  }

  private Map<String, String> versions() {
    return all(ForkRecord.Version.class)
        .collect(
            Collectors.toMap(
                ForkRecord.Version::name, ForkRecord.Version::version, (first, again) -> first));
  }

  private Map<String, Double> suiteSeconds() {
    return all(ForkRecord.Spent.class)
        .collect(
            Collectors.toMap(
                ForkRecord.Spent::suite, ForkRecord.Spent::seconds, Double::sum, TreeMap::new));
  }

  /** Empty if no finished fork measured the variant. */
  private Optional<VariantRun> of(Variant variant) {
    List<List<ForkRecord.Sample>> byFork =
        forks.stream()
            .map(
                fork ->
                    only(fork.stream(), ForkRecord.Sample.class)
                        .filter(sample -> sample.variant().equals(variant))
                        .toList())
            .filter(samples -> !samples.isEmpty())
            .toList();
    if (byFork.isEmpty()) {
      return Optional.empty();
    }
    List<ForkRecord.Sample> byWallTime =
        byFork.stream()
            .flatMap(List::stream)
            .sorted(Comparator.comparingDouble(ForkRecords::wallMillis))
            .toList();
    ForkRecord.Sample typical = byWallTime.get((byWallTime.size() - 1) / 2);
    ForkRecord.Checked checked =
        all(ForkRecord.Checked.class)
            .filter(record -> record.variant().equals(variant))
            .findFirst()
            .orElseThrow();
    Map<Metric, List<List<Double>>> samples = new EnumMap<>(Metric.class);
    for (Metric metric : typical.values().keySet()) {
      samples.put(
          metric,
          byFork.stream()
              .map(
                  fork ->
                      fork.stream()
                          .map(sample -> sample.values().get(metric))
                          .filter(Objects::nonNull)
                          .toList())
              .toList());
    }
    Trace trace = typical.trace();
    return Optional.of(
        new VariantRun(
            variant,
            checked.conf(),
            samples,
            union(checked.checks(), typical.checks()),
            union(checked.notes(), typical.notes()),
            trace == null ? null : focusTasks(byWallTime, Task::durationMillis),
            trace == null ? null : focusTasks(byWallTime, Task::readBytes),
            trace == null ? null : new VariantRun.Round(wallMillis(typical), trace),
            typical.spread()));
  }

  private static Distribution focusTasks(
      List<ForkRecord.Sample> samples, ToLongFunction<Task> quantity) {
    return Distribution.of(
        samples.stream()
            .flatMap(sample -> Stream.ofNullable(sample.trace()))
            .flatMap(trace -> trace.focusStage().tasks().stream())
            .mapToLong(quantity));
  }

  private static double wallMillis(ForkRecord.Sample sample) {
    return requireNonNull(sample.values().get(Metric.WALL_TIME));
  }

  private static List<String> union(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }

  private <T extends ForkRecord> Stream<T> all(Class<T> type) {
    return only(forks.stream().flatMap(List::stream), type);
  }

  private static <T extends ForkRecord> Stream<T> only(Stream<ForkRecord> records, Class<T> type) {
    return records.filter(type::isInstance).map(type::cast);
  }
}
