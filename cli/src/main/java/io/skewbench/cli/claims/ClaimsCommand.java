package io.skewbench.cli.claims;

import io.skewbench.cli.Subcommand;
import io.skewbench.model.Refusal;
import picocli.CommandLine.Command;

@Command(name = "claims", header = "Not built yet.")
public final class ClaimsCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new Refusal("claims is not built yet");
  }
}
