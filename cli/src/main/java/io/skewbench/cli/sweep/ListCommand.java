package io.skewbench.cli.sweep;

import io.skewbench.cli.options.Subcommand;
import io.skewbench.core.suites.ParamSpec;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.runner.engines.Home;
import io.skewbench.runner.subjects.Suites;
import io.skewbench.runner.subjects.Values;
import io.skewbench.views.document.TextTable;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "list", header = "Which suites and parameters are there?")
public final class ListCommand extends Subcommand {
  @Parameters(paramLabel = "SUITE", description = "Default: all.")
  private List<String> names = new ArrayList<>();

  @Override
  public Integer call() {
    Suites suites = Suites.in(Home.current());
    for (SuiteSpec suite : names.isEmpty() ? suites.listed() : suites.choose(names)) {
      out()
          .printf(
              "%s (%s, decided by %s)%n  %s%n",
              suite.name(), suites.engineOf(suite), suite.deciding().label(), suite.question());
      TextTable table = new TextTable();
      for (ParamSpec param : suite.params()) {
        table.row(
            "-p " + param.name(),
            param.about()
                + (param.treatment() ? "; compared with " + param.baseline() : "; held fixed"));
        table.row(
            "",
            "default " + String.join(",", param.defaults()) + "; takes " + Values.accepted(param));
      }
      out().println(table.render("    "));
    }
    return 0;
  }
}
