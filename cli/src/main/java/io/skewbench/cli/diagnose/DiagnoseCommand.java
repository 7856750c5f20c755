package io.skewbench.cli.diagnose;

import io.skewbench.cli.Subcommand;
import io.skewbench.model.Refusal;
import picocli.CommandLine.Command;

@Command(name = "diagnose", header = "Not built yet.")
public final class DiagnoseCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new Refusal("diagnose is not built yet");
  }
}
