package io.skewbench.cli.report;

import io.skewbench.cli.Subcommand;
import io.skewbench.model.Refusal;
import picocli.CommandLine.Command;

@Command(name = "report", header = "Not built yet.")
public final class ReportCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new Refusal("report is not built yet");
  }
}
