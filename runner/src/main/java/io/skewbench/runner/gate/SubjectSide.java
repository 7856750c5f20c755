package io.skewbench.runner.gate;

import static java.util.Objects.requireNonNull;

import io.skewbench.core.RunFailed;
import io.skewbench.core.suites.Variant;
import io.skewbench.runner.engines.Watch;
import io.skewbench.runner.subjects.ForkRecords;
import io.skewbench.runner.subjects.Subject;
import io.skewbench.verdict.gate.Side;
import io.skewbench.verdict.jmh.BenchmarkId;
import io.skewbench.verdict.jmh.JmhResult;
import io.skewbench.verdict.jmh.Results;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A subject as the gate's statistics see it. */
final class SubjectSide implements Side {
  private final Build build;
  private final Path log;
  private final @Nullable Duration timeout;
  private final Map<BenchmarkId, Variant> variants = new LinkedHashMap<>();
  private Map<String, String> setup = Map.of();

  SubjectSide(Build build, Path log, @Nullable Duration timeout) {
    this.build = build;
    this.log = log;
    this.timeout = timeout;
    build
        .subject()
        .variants()
        .forEach(variant -> variants.put(build.subject().id(variant), variant));
  }

  @Override
  public String name() {
    return build.name();
  }

  @Override
  public List<BenchmarkId> benchmarks() {
    return List.copyOf(variants.keySet());
  }

  @Override
  public boolean sharesForks() {
    return build.subject().sharesForks();
  }

  @Override
  public Map<String, String> setup() {
    return setup;
  }

  @Override
  public Fork fork(List<BenchmarkId> benchmarks) {
    Subject subject = build.subject();
    List<Variant> chosen = benchmarks.stream().map(id -> requireNonNull(variants.get(id))).toList();
    Duration limit =
        timeout != null
            ? timeout
            : chosen.stream().map(subject::patience).max(Comparator.naturalOrder()).orElseThrow();
    Subject.Samples samples;
    try {
      samples = subject.measure(chosen, Watch.into(log).within(limit));
    } catch (RunFailed.Interrupted e) {
      throw e;
    } catch (RunFailed e) {
      return new Failed((e instanceof RunFailed.Hung ? "" : "failed: ") + e.getMessage());
    }
    Map<BenchmarkId, JmhResult> results = new HashMap<>();
    if (samples.written().isEmpty()) {
      Results run =
          Results.of(
              name(),
              new ForkRecords(List.of(samples.records())).run(subject, Instant.now(), null));
      setup = setup.isEmpty() ? run.setup() : setup;
      run.benchmarks().forEach(result -> results.put(result.id(), result));
    } else {
      // By place, since a secret among the parameters is redacted in what was written.
      benchmarks.forEach(id -> results.put(id, samples.written().get(results.size())));
    }
    return new Measured(results);
  }
}
