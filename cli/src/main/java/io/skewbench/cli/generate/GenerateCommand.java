package io.skewbench.cli.generate;

import io.skewbench.cli.Subcommand;
import io.skewbench.model.Refusal;
import picocli.CommandLine.Command;

@Command(name = "generate", header = "Not built yet.")
public final class GenerateCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new Refusal("generate is not built yet");
  }
}
