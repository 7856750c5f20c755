package io.skewbench.runner.gate;

import io.skewbench.core.RunFailed;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.runner.engines.Shutdown;
import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.verdict.gate.Gate;
import io.skewbench.verdict.jmh.JmhFile;
import io.skewbench.views.comparison.ComparisonPage;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A gate under way, and its directory. Both sides are saved after every round. */
public final class GateRun {
  private final Gate gate;
  private final Path folder;
  private final PrintWriter err;

  public GateRun(OpenSide base, OpenSide head, Policy policy, Path folder, PrintWriter err) {
    // A fresh order each time, so that a periodic disturbance cannot meet the same side in every
    // run.
    this.gate = new Gate(base, head, policy, System.nanoTime());
    this.folder = folder;
    this.err = err;
    base.logTo(folder.resolve("base.log"));
    head.logTo(folder.resolve("head.log"));
  }

  /** {@code command} is shown in the report, so it must hold no secrets. */
  public Comparison finish(Duration allowed, int maxForks, List<String> command) {
    Budget budget = new Budget(allowed, this::stopIfInterrupted);
    boolean measuring = true;
    for (int round = 1; round <= maxForks && measuring && gate.undecided() > 0; round++) {
      err.printf(
          "Fork %d of at most %d: %d undecided, %d s of the budget left%n",
          round, maxForks, gate.undecided(), budget.left().toSeconds());
      measuring = gate.round(budget);
      JmhFile.write(folder.resolve("base.json"), gate.base().benchmarks());
      JmhFile.write(folder.resolve("head.json"), gate.head().benchmarks());
    }
    Comparison comparison = gate.conclude();
    if (budget.exhausted()) {
      comparison =
          comparison.withNote(
              "The time ran out with "
                  + gate.undecided()
                  + " undecided; a larger --budget would go on.");
    }
    Path report = new RunFiles(folder).report();
    ComparisonPage.of(comparison, command).write(report);
    err.println("Report: " + report);
    return comparison;
  }

  private void stopIfInterrupted() {
    if (Shutdown.requested()) {
      throw new RunFailed("interrupted; the finished rounds are in " + folder);
    }
  }
}
