package io.skewbench.cli.gate;

import io.skewbench.cli.Subcommand;
import io.skewbench.model.Refusal;
import picocli.CommandLine.Command;

@Command(name = "gate", header = "Not built yet.")
public final class GateCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new Refusal("gate is not built yet");
  }
}
