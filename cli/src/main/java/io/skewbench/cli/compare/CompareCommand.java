package io.skewbench.cli.compare;

import io.skewbench.cli.options.Subcommand;
import io.skewbench.cli.options.VerdictOptions;
import io.skewbench.runner.compare.Compare;
import io.skewbench.verdict.compare.Comparison;
import io.skewbench.views.comparison.ComparisonDocument;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compare",
    header = "Did it get worse? Judges two event logs of a job, or any two JMH results.",
    footer = {
      "",
      "Examples:",
      "  skewbench compare logs/yesterday logs/today --report changes.html",
      "  skewbench compare base.json head.json",
      "  skewbench compare results/before results/after --format markdown",
      "  skewbench compare base.json head.json --metric gc.alloc.rate.norm --exclude OldParser"
    })
public final class CompareCommand extends Subcommand {
  @Parameters(
      index = "0",
      paramLabel = "BASE",
      description = "An event log or a folder of them; JMH's JSON or CSV; or a run directory.")
  private Path base;

  @Parameters(index = "1", paramLabel = "HEAD", description = "The same, after the change.")
  private Path head;

  @Mixin private VerdictOptions verdict;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also write an HTML report. Only an earlier report is replaced.")
  private @Nullable Path report;

  @Override
  public Integer call() {
    Comparison comparison = Compare.of(base, head, verdict.policy());
    if (report != null) {
      ComparisonDocument.of(comparison, arguments()).write(report);
      err().println("Report: " + report);
    }
    return verdict.announce(comparison, out());
  }
}
