package io.skewbench.views.sweep;

import io.skewbench.core.metrics.Metric;
import io.skewbench.core.metrics.Unit;
import io.skewbench.core.runs.Machine;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.VariantRun;
import io.skewbench.core.secrets.Secrets;
import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.verdict.sweep.SuiteVerdict;
import io.skewbench.views.document.Block;
import io.skewbench.views.document.Document;
import io.skewbench.views.document.Paste;
import io.skewbench.views.document.Words;
import java.util.ArrayList;
import java.util.List;

/** Why a run can be believed: what was checked, where it ran, and how to repeat it. */
final class Provenance {
  private Provenance() {}

  static Document.Section checks(List<SuiteVerdict> verdicts) {
    List<Block> blocks = new ArrayList<>();
    for (SuiteVerdict verdict : verdicts) {
      for (SuiteVerdict.Scenario scenario : verdict.scenarios()) {
        int passed = scenario.rows().stream().mapToInt(row -> row.run().checks().size()).sum();
        blocks.add(
            passed == 0
                ? new Block.Paragraph(
                    Glossary.topic(verdict, scenario) + ": nothing checked its answers.")
                : new Block.Items(
                    Glossary.topic(verdict, scenario)
                        + ": "
                        + Words.count(passed, "check")
                        + " passed",
                    scenario.remarks(VariantRun::checks),
                    verdicts.size() == 1 && verdict.scenarios().size() == 1));
      }
    }
    return new Document.Section(
        "Checks", "Checks do not count in the times.", List.of(new Block.OnPage(blocks)));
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
            new Block.Fact("Versions", Words.versions(run.versions())),
            new Block.Fact(
                "Started",
                run.started().replaceFirst("T(\\d+:\\d+).*Z", " $1 UTC")
                    + ", took "
                    + Unit.MILLIS.format(1000 * run.elapsedSeconds())),
            new Block.Fact(
                "Method",
                "Profile " + run.profile() + ", seed " + run.seed() + ". " + method(run)));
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
      blocks.add(new Block.Items("JVM options", Secrets.NONE.redactCommand(run.jvmArgs()), false));
    }
    return new Document.Section("This run", "", List.of(new Block.OnPage(blocks)));
  }

  /** What a terminal says in place of the page's last two sections. */
  static String summary(Run run) {
    int checks = run.variants().stream().mapToInt(variant -> variant.checks().size()).sum();
    return (checks == 0
            ? "Nothing checked the answers."
            : Words.count(checks, "check") + " of answers and mechanisms passed.")
        + (run.profile() == Profile.smoke ? "" : " " + method(run));
  }

  private static String method(Run run) {
    int rounds =
        run.variants().stream()
            .flatMap(variant -> variant.forks(Metric.WALL_TIME).stream())
            .mapToInt(List::size)
            .max()
            .orElse(0);
    return "Each variant had %s (timed runs) in %s%s (fresh JVMs)%s."
        .formatted(
            Words.count(rounds, "round"),
            run.mostForks() == 1
                ? ""
                : "each of " + (run.forks() == run.mostForks() ? "" : run.forks() + " to "),
            Words.count(run.mostForks(), "fork"),
            run.isolated() || run.suites().stream().allMatch(SuiteSpec::micro)
                ? " of its own"
                : ", taking turns with the others");
  }
}
