package io.skewbench.runner.gate;

import static java.util.Objects.requireNonNullElse;

import io.skewbench.core.Folders;
import io.skewbench.core.Refusal;
import io.skewbench.core.RunFailed;
import io.skewbench.core.answers.Difference;
import io.skewbench.core.answers.Judgement;
import io.skewbench.runner.compare.Compare;
import io.skewbench.runner.engines.Watch;
import io.skewbench.runner.jobs.JobSubject;
import io.skewbench.runner.jobs.SqlSubject;
import io.skewbench.runner.subjects.Progress;
import io.skewbench.runner.tune.Tune;
import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Objection;
import io.skewbench.views.document.Words;
import io.skewbench.views.tune.DropoutWords;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Gates two versions of the user's job: on time, on what their event logs count and, for scripts,
 * on the answer.
 */
public record JobGate(Gating gating, Path folder, Progress progress) {

  /** The names are for people. Closing the jobs is left to the caller. */
  public Comparison run(String baseName, JobSubject base, String headName, JobSubject head) {
    Optional<Difference> difference;
    try {
      difference =
          base instanceof SqlSubject before && head instanceof SqlSubject after
              ? compareAnswers(before, after)
              : Optional.empty();
    } catch (Refusal e) {
      Folders.delete(folder);
      throw e;
    }
    // Another answer fails whatever the times are, so they get no more than a glance.
    Gating timing =
        difference.isEmpty()
            ? gating
            : new Gating(gating.policy(), gating.budget(), 1, gating.timeout());
    return timing.run(
        new Build(baseName, new GatedJob(base)),
        new Build(headName, new GatedJob(head)),
        folder,
        progress,
        timed -> {
          boolean logged = !base.eventLogs().isEmpty() && !head.eventLogs().isEmpty();
          if (!logged) {
            progress.say("Only time is judged, since a side left no event log.");
          }
          Comparison counted =
              logged
                  ? timed.and(Compare.counts(base.eventLogs(), head.eventLogs(), gating.policy()))
                  : timed;
          return difference
              .map(how -> counted.with(new Objection.AnswersDiffer(DropoutWords.of(how))))
              .orElse(counted);
        });
  }

  private Optional<Difference> compareAnswers(SqlSubject base, SqlSubject head) {
    Watch ofBase = watch("base.log");
    Watch ofHead = watch("head.log");
    head.vet(List.of(), ofHead);
    progress.say("Comparing the two answers. What the scripts write goes to scratch space.");
    base.runAsItIs("BASE", ofBase);
    long rows = base.rows();
    if (rows == 0) {
      throw new Refusal(
          "BASE's answer has no rows, which proves nothing; give it variables and tables that yield some");
    }
    base.handAnswerTo(head, ofBase);
    try {
      head.measure(head.variants(), ofHead);
      progress.say("Both give the same " + Words.count(rows, "row") + ".");
    } catch (RunFailed.Interrupted e) {
      throw e;
    } catch (RunFailed e) {
      progress.say("HEAD " + e.getMessage());
    }
    Optional<Judgement> judgement = head.yours().judgement();
    judgement.stream()
        .flatMap(judged -> DropoutWords.lines(judged).stream())
        .forEach(progress::say);
    if (judgement.isEmpty()) {
      throw new RunFailed("HEAD gave no answer to compare; see " + folder.resolve("head.log"));
    }
    return judgement.map(Judgement::difference);
  }

  private Watch watch(String log) {
    return Watch.into(folder.resolve(log))
        .within(requireNonNullElse(gating.timeout(), Tune.DEFAULT.timeout()));
  }
}
