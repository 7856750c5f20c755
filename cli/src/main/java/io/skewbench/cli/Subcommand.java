package io.skewbench.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command. It returns its exit code, or throws a {@link Refusal} or a {@link RunFailed}. */
public abstract class Subcommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  /** For results. */
  protected final PrintWriter out() {
    return spec.commandLine().getOut();
  }

  /** For progress. */
  protected final PrintWriter err() {
    return spec.commandLine().getErr();
  }

  /** The arguments as typed, from the command's name on. They may hold secrets. */
  protected final List<String> arguments() {
    return spec.root().commandLine().getParseResult().originalArgs();
  }
}
