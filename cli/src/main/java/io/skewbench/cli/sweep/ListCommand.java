package io.skewbench.cli.sweep;

import io.skewbench.cli.options.Subcommand;
import io.skewbench.core.suites.ParamSpec;
import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.runner.engines.Home;
import io.skewbench.runner.engines.Target;
import io.skewbench.runner.subjects.JmhArguments;
import io.skewbench.runner.subjects.Measuring;
import io.skewbench.runner.subjects.PlainJmhSubject;
import io.skewbench.runner.subjects.Subject;
import io.skewbench.runner.subjects.Suites;
import io.skewbench.runner.subjects.UserJar;
import io.skewbench.runner.subjects.Values;
import io.skewbench.views.document.TextTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "list", header = "Which suites and parameters are there?")
public final class ListCommand extends Subcommand {
  @Parameters(paramLabel = "SUITE", description = "Default: all.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--jar",
      paramLabel = "JAR",
      description = "Your own suites, or plain JMH benchmarks.")
  private @Nullable Path jar;

  @Override
  public Integer call() {
    Home home = Home.current();
    UserJar own = jar == null ? null : UserJar.open(jar);
    if (own != null && !own.holdsSuites()) {
      try (Subject plain =
          new PlainJmhSubject(
              own.path(),
              names,
              new JmhArguments(Map.of()),
              Set.of(),
              Measuring.of(List.of(), Profile.quick))) {
        plain.suites().forEach(suite -> print(suite, "plain JMH"));
      }
    } else {
      Suites suites = own == null ? Suites.in(home) : Suites.in(own, Target.embedded(home));
      (names.isEmpty() ? suites.all() : suites.choose(names))
          .forEach(suite -> print(suite, suites.engineOf(suite)));
    }
    return 0;
  }

  private void print(SuiteSpec suite, String engine) {
    out()
        .println(
            TextTable.printable(
                "%s (%s, decided by %s)"
                    .formatted(suite.name(), engine, suite.deciding().label())));
    out().println("  " + TextTable.printable(suite.question()));
    TextTable table = new TextTable();
    for (ParamSpec param : suite.params()) {
      String accepted = Values.accepted(param);
      table.row(
          "-p " + param.name(),
          (param.about().isEmpty() ? "" : param.about() + "; ")
              + (param.treatment() ? "compared with " + param.baseline() : "held fixed"));
      table.row(
          "",
          "default "
              + String.join(",", param.defaults())
              + (accepted.isEmpty() ? "" : "; takes " + accepted));
    }
    out().println(table.render("    "));
  }
}
