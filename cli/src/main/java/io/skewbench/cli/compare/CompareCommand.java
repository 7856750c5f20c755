package io.skewbench.cli.compare;

import io.skewbench.cli.Subcommand;
import io.skewbench.model.Refusal;
import picocli.CommandLine.Command;

@Command(name = "compare", header = "Not built yet.")
public final class CompareCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new Refusal("compare is not built yet");
  }
}
