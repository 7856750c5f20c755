package io.skewbench.cli.tune;

import io.skewbench.cli.Subcommand;
import io.skewbench.model.Refusal;
import picocli.CommandLine.Command;

@Command(name = "tune", header = "Not built yet.")
public final class TuneCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new Refusal("tune is not built yet");
  }
}
