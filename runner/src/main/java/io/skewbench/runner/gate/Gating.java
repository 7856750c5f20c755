package io.skewbench.runner.gate;

import io.skewbench.core.runs.RunFiles;
import io.skewbench.runner.subjects.Progress;
import io.skewbench.verdict.compare.Caveat;
import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.verdict.gate.Gate;
import io.skewbench.views.comparison.ComparisonDocument;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs two builds in turn until it is known whether HEAD is slower.
 *
 * @param budget no fork starts that would end later
 * @param timeout a fork that takes longer has hung; null to let each subject say
 */
public record Gating(Policy policy, Duration budget, int mostForks, @Nullable Duration timeout) {
  public static final Gating DEFAULT =
      new Gating(Policy.DEFAULT, Duration.ofHours(1), Gate.DEFAULT_MOST_FORKS, null);

  /** Gates into an empty directory, where both sides are saved after every fork. */
  public Comparison run(Build base, Build head, Path folder, Progress progress) {
    return run(base, head, folder, progress, UnaryOperator.identity());
  }

  /** {@code amend} adds what else is known of the two builds, before the report is written. */
  public Comparison run(
      Build base, Build head, Path folder, Progress progress, UnaryOperator<Comparison> amend) {
    // A fresh order each time, so that a periodic disturbance cannot meet the same side in every
    // run.
    Gate gate =
        new Gate(
            new SubjectSide(base, folder.resolve("base.log"), timeout),
            new SubjectSide(head, folder.resolve("head.log"), timeout),
            policy,
            System.nanoTime());
    Budget clock = new Budget(budget);
    boolean measuring = true;
    for (int fork = 1; fork <= mostForks && measuring && gate.undecided() > 0; fork++) {
      progress.say(
          "Fork %d of at most %d: %d undecided, %d s of the budget left"
              .formatted(fork, mostForks, gate.undecided(), clock.left().toSeconds()));
      measuring = gate.lap(clock);
      save(gate, folder);
    }
    Comparison timed = gate.conclude();
    save(gate, folder);
    Comparison comparison = amend.apply(timed);
    if (clock.exhausted()) {
      comparison = comparison.with(new Caveat.OutOfTime(gate.undecided()));
    }
    List<String> command =
        base.subject()
            .secrets()
            .redactCommand(
                head.subject().secrets().redactCommand(head.subject().measuring().command()));
    Path report = new RunFiles(folder).report();
    ComparisonDocument.of(comparison, command).write(report);
    progress.say("Report: " + report);
    return comparison;
  }

  private static void save(Gate gate, Path folder) {
    gate.base().write(folder.resolve("base.json"));
    gate.head().write(folder.resolve("head.json"));
  }
}
