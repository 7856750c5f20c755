package io.skewbench.views.sweep;

import static java.util.stream.Collectors.joining;

import io.skewbench.core.metrics.Unit;
import io.skewbench.core.runs.Machine;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.VariantRun;
import io.skewbench.core.suites.Profile;
import io.skewbench.verdict.sweep.Blocks;
import io.skewbench.verdict.sweep.SuiteVerdict;
import io.skewbench.views.document.Block;
import io.skewbench.views.document.Document;
import io.skewbench.views.document.Paste;
import io.skewbench.views.document.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Why a run can be believed: what was checked, where it ran, and how to repeat it. */
final class Provenance {
  private Provenance() {}

  static Document.Section checks(List<SuiteVerdict> verdicts) {
    List<Block> blocks = new ArrayList<>();
    for (SuiteVerdict verdict : verdicts) {
      for (SuiteVerdict.Scenario scenario : verdict.scenarios()) {
        int passed = scenario.rows().stream().mapToInt(row -> row.run().checks().size()).sum();
        blocks.add(
            new Block.Items(
                Answer.topic(verdict, scenario) + ": " + Words.count(passed, "check") + " passed",
                scenario.remarks(VariantRun::checks),
                verdicts.size() == 1 && verdict.scenarios().size() == 1));
      }
    }
    return new Document.Section("Checks", "All were made outside the timed region.", blocks);
  }

  static Document.Section run(Run run) {
    Machine machine = run.machine();
    List<Block.Fact> facts =
        List.of(
            new Block.Fact(
                "Machine",
                String.join(
                    ", ",
                    machine.cpu(),
                    Words.count(machine.cores(), "core"),
                    Unit.BYTES.format((double) machine.memoryBytes()),
                    machine.os() + " " + machine.arch())),
            new Block.Fact(
                "Versions",
                run.versions().entrySet().stream()
                    .map(version -> version.getKey() + " " + version.getValue())
                    .collect(joining(", "))),
            new Block.Fact(
                "Started",
                run.started().replaceFirst("T(\\d+:\\d+).*Z", " $1 UTC")
                    + ", took "
                    + Unit.MILLIS.format(1000 * run.elapsedSeconds())),
            new Block.Fact("Method", method(run)));
    List<Block> blocks =
        new ArrayList<>(List.of(Paste.command(run.command()), new Block.Facts(facts)));
    if (!run.settings().isEmpty()) {
      blocks.add(
          new Block.Items(
              "Settings of every variant",
              run.settings().entrySet().stream().map(Object::toString).toList(),
              true));
    }
    if (!run.jvmArgs().isEmpty()) {
      blocks.add(new Block.Items("JVM options", run.jvmArgs(), false));
    }
    return new Document.Section("This run", "", blocks);
  }

  private static String forks(Run run) {
    return (run.forks() == run.mostForks() ? "" : run.forks() + " to ")
        + run.mostForks()
        + (run.isolated() ? " isolated" : " interleaved")
        + (run.mostForks() == 1 ? " fork" : " forks");
  }

  private static String method(Run run) {
    String method = "Profile " + run.profile() + ", seed " + run.seed() + ", " + forks(run) + ".";
    return run.forks() < 2 || run.profile() == Profile.smoke
        ? method
        : String.format(
            Locale.ROOT,
            "%s A suite's intervals on a metric hold together with %.1f%% confidence.",
            method,
            100 * (1 - Blocks.ALPHA));
  }
}
