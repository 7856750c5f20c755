package io.skewbench.runner.sweep;

import io.skewbench.core.Folders;
import io.skewbench.core.Refusal;
import io.skewbench.core.RunFailed;
import io.skewbench.core.forks.ForkRecord;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.core.suites.Variant;
import io.skewbench.runner.engines.Watch;
import io.skewbench.runner.subjects.ForkRecords;
import io.skewbench.runner.subjects.Progress;
import io.skewbench.runner.subjects.RunStore;
import io.skewbench.runner.subjects.Subject;
import io.skewbench.verdict.jmh.BenchmarkId;
import io.skewbench.verdict.jmh.JmhResult;
import io.skewbench.verdict.jmh.RunResults;
import io.skewbench.views.sweep.RunPage;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Measures a subject's variants fork by fork, and stores the run. */
public final class Sweep {
  private final Subject subject;
  private final RunFiles files;
  private final Progress progress;
  private final List<List<ForkRecord>> finished = new ArrayList<>();
  private final Map<BenchmarkId, JmhResult> written = new LinkedHashMap<>();
  private final Instant started = Instant.now();

  private Sweep(Subject subject, RunFiles files, Progress progress) {
    this.subject = subject;
    this.files = files;
    this.progress = progress;
  }

  /**
   * Sweeps into an empty directory. The run is stored after each fork, so whatever stops the sweep
   * leaves a valid one marked partial; with no fork finished, bad input leaves nothing.
   */
  public static Run run(Subject subject, Goal goal, RunFiles files, Progress progress) {
    Sweep sweep = new Sweep(subject, files, progress);
    try {
      sweep.forkUntil(goal);
    } catch (Refusal | RunFailed | UncheckedIOException e) {
      throw sweep.stopped(e);
    }
    Run run = sweep.soFar(null);
    sweep.save(run);
    RunPage.of(run).write(files.report());
    return run;
  }

  private void forkUntil(Goal goal) {
    int most = subject.measuring().forks();
    long stepsAFork = subject.measuring().rounds() + 1L;
    List<Variant> open = subject.variants();
    // How far a goal is, the first fork will tell.
    progress.expect(open.size() * stepsAFork * (goal.equals(Goal.EVERY_FORK) ? most : 1));
    while (!open.isEmpty()) {
      Instant start = Instant.now();
      Subject.Samples samples =
          subject.measure(open, new Watch(files.engineLog(), Watch.NO_LIMIT, progress::step));
      finished.add(samples.records());
      samples.written().forEach(result -> written.merge(result.id(), result, JmhResult::plus));
      Run run = soFar("stopped after fork " + finished.size());
      Map<Variant, Integer> outlook =
          goal.outlook(run, Duration.between(start, Instant.now()), most - finished.size());
      progress.expect(stepsAFork * outlook.values().stream().mapToLong(forks -> forks).sum());
      open = open.stream().filter(outlook::containsKey).toList();
      if (!open.isEmpty()) {
        save(run);
      }
    }
  }

  private void save(Run run) {
    RunStore.save(
        run, written.isEmpty() ? RunResults.of(run) : List.copyOf(written.values()), files);
  }

  private Run soFar(@Nullable String problem) {
    return new ForkRecords(finished).run(subject, started, problem);
  }

  private RuntimeException stopped(RuntimeException cause) {
    progress.expect(0);
    if (finished.isEmpty() && cause instanceof Refusal) {
      Folders.delete(files.folder());
    } else {
      Run run = soFar(cause.getMessage());
      save(run);
      RunPage.of(run).write(files.report());
      progress.say(
          "Finished forks: "
              + finished.size()
              + ". They and the engine's log are in "
              + files.folder()
              + ", marked partial");
    }
    return cause;
  }
}
