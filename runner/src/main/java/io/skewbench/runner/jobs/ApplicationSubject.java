package io.skewbench.runner.jobs;

import static java.util.Objects.requireNonNullElse;

import io.skewbench.core.Folders;
import io.skewbench.core.Refusal;
import io.skewbench.core.RunFailed;
import io.skewbench.core.answers.Difference;
import io.skewbench.core.answers.Examples;
import io.skewbench.core.answers.Judgement;
import io.skewbench.core.rewrites.Rewrites;
import io.skewbench.core.rewrites.SkewedOperator;
import io.skewbench.core.secrets.Secrets;
import io.skewbench.core.tuning.Attempt;
import io.skewbench.core.tuning.Candidate;
import io.skewbench.core.tuning.Dropout;
import io.skewbench.core.tuning.JobRequest;
import io.skewbench.core.tuning.Tuning;
import io.skewbench.runner.engines.Child;
import io.skewbench.runner.engines.Engine;
import io.skewbench.runner.engines.EngineFork;
import io.skewbench.runner.engines.Target;
import io.skewbench.runner.engines.Watch;
import io.skewbench.runner.subjects.Measuring;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The user's own program, started as they start it. Every run makes its real writes. */
public final class ApplicationSubject extends JobSubject {
  /** A run that is stopped may leave half its writes, so it gets more rope than a script's. */
  private static final int ROPE = 2;

  private final Submission submission;
  private final List<String> outputs;
  private @Nullable EngineFork reader;
  private @Nullable List<Long> rowCounts;
  private boolean leftAsItWould = true;

  /**
   * Runs nothing yet.
   *
   * @param outputs the paths or URIs whose content is its answer; with none, only row counts are
   *     compared
   * @param target the Spark that reads those
   */
  public ApplicationSubject(
      Submission submission, List<String> outputs, Measuring measuring, Target target) {
    super("", measuring, target);
    this.submission = submission;
    this.outputs = outputs;
  }

  @Override
  public void vet(List<Candidate> candidates, Watch watch) {
    if (!candidates.isEmpty()) {
      reader().ask(new JobRequest.Vet(candidates), watch);
    }
  }

  @Override
  public Tuning.Proof proof() {
    return outputs.isEmpty() ? Tuning.Proof.ROW_COUNTS : Tuning.Proof.ANSWER;
  }

  @Override
  public Optional<Rewrites> rewrites(List<SkewedOperator> suspects, Watch watch) {
    return Optional.empty();
  }

  @Override
  public boolean restart() {
    return false;
  }

  /**
   * After a run that was stopped, failed or gave another answer, the application runs once more as
   * it is.
   */
  @Override
  public void restore(Watch watch) {
    if (!leftAsItWould) {
      measure(List.of(yours().variant()), watch);
    }
  }

  @Override
  public Secrets secrets() {
    return super.secrets().andCommand(submission.with(Map.of()));
  }

  @Override
  public void close() {
    Optional.ofNullable(reader).ifPresent(EngineFork::close);
    super.close();
  }

  @Override
  Attempt attempt(Candidate candidate, boolean judged, Path eventLog, Watch watch) {
    boolean own = candidate.conf().isEmpty();
    Attempt attempt =
        submit(
            candidate,
            judged,
            eventLog,
            own ? watch : watch.within(watch.limit().multipliedBy(ROPE)));
    leftAsItWould = attempt.dropout() == null && !differs(attempt);
    if (differs(attempt)) {
      if (differs(
          submit(
              yours().candidate(),
              true,
              scratch("again-" + runs()),
              watch.within(Watch.NO_LIMIT)))) {
        throw new Refusal(
            "two runs of the application as it is give different "
                + (outputs.isEmpty() ? "numbers of rows" : "output")
                + ", so no candidate can be checked; make it overwrite, and not append, and read data that stands still");
      }
      leftAsItWould = true;
    }
    return attempt;
  }

  private Attempt submit(Candidate candidate, boolean judged, Path eventLog, Watch watch) {
    Map<String, String> settings = new HashMap<>(candidate.conf());
    settings.putAll(
        Map.of(
            "spark.eventLog.enabled", "true", "spark.eventLog.dir", eventLog.toUri().toString()));
    long start = System.nanoTime();
    double millis;
    try (Child child =
        new Child(
            "the application",
            secrets(),
            files -> {
              Files.createDirectory(eventLog);
              return new ProcessBuilder(submission.with(settings));
            })) {
      child.finish(watch);
      millis = (System.nanoTime() - start) / 1e6;
    } catch (RunFailed.Interrupted e) {
      throw e;
    } catch (RunFailed e) {
      return Attempt.ended(
          e instanceof RunFailed.Hung
              ? new Dropout.CutShort((double) watch.limit().toMillis())
              : new Dropout.Failed(String.valueOf(e.getMessage())));
    }
    if (requireNonNullElse(eventLog.toFile().list(), new String[0]).length == 0) {
      Folders.delete(eventLog);
    }
    JobLog log = JobLog.read(eventLog);
    if (judged && !outputs.isEmpty()) {
      reader().ask(new JobRequest.ReadOutputs(outputs), watch.within(Watch.NO_LIMIT));
      Attempt stored = reader().reply(Attempt.class);
      return new Attempt(millis, stored.rows(), log.actionTimes(), stored.judgement(), null);
    }
    rowCounts = requireNonNullElse(rowCounts, log.rowCounts());
    return new Attempt(
        millis,
        sum(log.rowCounts()),
        log.actionTimes(),
        judged ? byCounts(rowCounts, log.rowCounts()) : null,
        null);
  }

  private static Judgement byCounts(List<Long> expected, List<Long> found) {
    return expected.equals(found)
        ? Judgement.sameBut(List.of())
        : Judgement.wrong(
            new Difference.RowCount("the application's output", sum(expected), sum(found)),
            Examples.NONE);
  }

  private static long sum(List<Long> counts) {
    return counts.stream().mapToLong(count -> count).sum();
  }

  private static boolean differs(Attempt attempt) {
    return attempt.judgement() != null && !attempt.judgement().same();
  }

  private EngineFork reader() {
    if (reader == null) {
      reader =
          new EngineFork(
              Engine.ready(Engine.SPARK, target()),
              target().settings(measuring().seed(), measuring().slots()),
              SqlSubject.FORK,
              secrets());
    }
    return reader;
  }
}
