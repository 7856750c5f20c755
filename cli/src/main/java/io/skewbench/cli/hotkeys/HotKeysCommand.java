package io.skewbench.cli.hotkeys;

import io.skewbench.cli.Subcommand;
import io.skewbench.model.Refusal;
import picocli.CommandLine.Command;

@Command(name = "hotkeys", header = "Not built yet.")
public final class HotKeysCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new Refusal("hotkeys is not built yet");
  }
}
