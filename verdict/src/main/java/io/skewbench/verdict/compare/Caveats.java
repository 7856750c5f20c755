package io.skewbench.verdict.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.skewbench.core.secrets.Secrets;
import io.skewbench.verdict.jmh.BenchmarkId;
import io.skewbench.verdict.jmh.JmhResult;
import io.skewbench.verdict.jmh.Results;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a reader must know before blaming the code: how the set-ups differ, and what was assumed.
 */
final class Caveats {
  private static final int MOST_VALUES = 8;

  private Caveats() {}

  static List<String> of(Results base, Results head, List<BenchmarkVerdict> verdicts) {
    Set<BenchmarkId> matched =
        verdicts.stream()
            .filter(
                verdict -> verdict.primary().baseForks() > 0 && verdict.primary().headForks() > 0)
            .map(BenchmarkVerdict::id)
            .collect(Collectors.toSet());
    List<JmhResult> before =
        base.benchmarks().stream().filter(result -> matched.contains(result.id())).toList();
    List<JmhResult> after =
        head.benchmarks().stream().filter(result -> matched.contains(result.id())).toList();
    List<String> notes = new ArrayList<>();
    BiConsumer<String, Function<JmhResult, @Nullable String>> field =
        (label, getter) ->
            differ(label, values(before, getter), values(after, getter)).ifPresent(notes::add);
    field.accept("JDK", JmhResult::jdkVersion);
    field.accept("JVM", JmhResult::vmName);
    field.accept("JMH", JmhResult::jmhVersion);
    field.accept("Warm-up", result -> iterations(result.warmupIterations(), result.warmupTime()));
    field.accept("Iteration time", JmhResult::measurementTime);
    field.accept("Batch size", result -> Objects.toString(result.measurementBatchSize(), null));
    flags(before, after).ifPresent(notes::add);
    if (!base.setup().isEmpty() && !head.setup().isEmpty()) {
      Stream.concat(base.setup().keySet().stream(), head.setup().keySet().stream())
          .distinct()
          .sorted()
          .flatMap(key -> differ(key, setting(base, key), setting(head, key)).stream())
          .forEach(notes::add);
    }
    long single =
        verdicts.stream()
            .filter(
                verdict ->
                    Math.min(verdict.primary().baseForks(), verdict.primary().headForks()) == 1)
            .count();
    if (single > 0) {
      notes.add(
          String.format(
              Locale.ROOT,
              "%d of %d compared with one fork or no raw data on a side, so a fork noise of %.0f%% is assumed; run JMH with -f 5 -rf json to see smaller changes.",
              single,
              matched.size(),
              100 * Noise.TIMING.cautious()));
    }
    leftOut("BASE", before, verdicts, Change::baseForks, notes);
    leftOut("HEAD", after, verdicts, Change::headForks, notes);
    return List.copyOf(notes);
  }

  private static void leftOut(
      String side,
      List<JmhResult> results,
      List<BenchmarkVerdict> verdicts,
      ToIntFunction<Change> used,
      List<String> notes) {
    Map<BenchmarkId, Change> scores =
        verdicts.stream()
            .collect(Collectors.toMap(BenchmarkVerdict::id, BenchmarkVerdict::primary));
    for (JmhResult result : results) {
      int forks =
          result.primaryMetric().forkMeans().length
              - used.applyAsInt(requireNonNull(scores.get(result.id())));
      if (forks > 0) {
        notes.add(
            result.id().label()
                + " has "
                + forks
                + " forks in "
                + side
                + " whose score is zero, infinite or not a number.");
      }
    }
  }

  private static Optional<String> flags(List<JmhResult> base, List<JmhResult> head) {
    if (Stream.concat(base.stream(), head.stream()).anyMatch(result -> result.jvmArgs() == null)) {
      return Optional.empty();
    }
    Set<String> before = flags(base);
    Set<String> after = flags(head);
    return before.equals(after)
        ? Optional.empty()
        : Optional.of(
            "JVM flags differ: only BASE has "
                + only(before, after)
                + "; only HEAD has "
                + only(after, before)
                + ".");
  }

  private static Set<String> flags(List<JmhResult> results) {
    return results.stream()
        .flatMap(result -> requireNonNull(result.jvmArgs()).stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static String only(Set<String> flags, Set<String> others) {
    return listed(
        Secrets.NONE.redactCommand(flags.stream().filter(flag -> !others.contains(flag)).toList()),
        " ");
  }

  /** A side that does not say, as CSV does not, is no difference. */
  private static Optional<String> differ(String label, Set<String> base, Set<String> head) {
    return base.isEmpty() || head.isEmpty() || base.equals(head)
        ? Optional.empty()
        : Optional.of(
            label
                + " differs: "
                + listed(base, ", ")
                + " in BASE; "
                + listed(head, ", ")
                + " in HEAD.");
  }

  private static Set<String> values(
      List<JmhResult> results, Function<JmhResult, @Nullable String> getter) {
    return results.stream()
        .map(getter)
        .filter(Objects::nonNull)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static Set<String> setting(Results side, String key) {
    return Set.of(side.setup().getOrDefault(key, "unset"));
  }

  private static @Nullable String iterations(@Nullable Integer count, @Nullable String time) {
    return count == null ? null : count + " x " + time;
  }

  private static String listed(Collection<String> values, String separator) {
    return values.isEmpty()
        ? "none"
        : values.stream().limit(MOST_VALUES).collect(joining(separator))
            + (values.size() > MOST_VALUES
                ? " and " + (values.size() - MOST_VALUES) + " more"
                : "");
  }
}
