package io.skewbench.cli.sweep;

import io.skewbench.cli.options.MeasureOptions;
import io.skewbench.cli.options.Quantities;
import io.skewbench.cli.options.Subcommand;
import io.skewbench.cli.options.TargetOptions;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.runner.engines.Home;
import io.skewbench.runner.engines.Target;
import io.skewbench.runner.subjects.Measuring;
import io.skewbench.runner.subjects.OutDirectory;
import io.skewbench.runner.subjects.Subject;
import io.skewbench.runner.subjects.SuiteSubject;
import io.skewbench.runner.subjects.Suites;
import io.skewbench.runner.sweep.Goal;
import io.skewbench.runner.sweep.Sweep;
import io.skewbench.views.sweep.RunPage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "sweep",
    header = "Which setting or rewrite helps, on generated skew?",
    footer = {
      "",
      "Examples:",
      "  skewbench sweep shuffle-buffer -p buffer=32k,256k -p writer=bypass,unsafe",
      "  skewbench sweep skew-join -p keys=zipf:10000:1.2 -p factor=2,5",
      "  skewbench sweep salted-agg -p aggregate=sum,top-n --spark 3.5.10",
      "  skewbench sweep --precision 5 --budget 20m"
    })
public final class SweepCommand extends Subcommand {
  @Parameters(
      paramLabel = "SUITE",
      completionCandidates = Names.class,
      description = "As 'list' names them. Default: the three Spark suites.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = {"-p", "--param"},
      paramLabel = "NAME=A,B",
      description = "A parameter's values; the baseline is always added.")
  private List<String> params = new ArrayList<>();

  @Mixin private MeasureOptions measure;

  @Option(
      names = "--precision",
      converter = Quantities.Percent.class,
      paramLabel = "PERCENT",
      description =
          "Add forks until every interval is this narrow; --forks is then the most (default "
              + Goal.MOST_FORKS_FOR_PRECISION
              + ").")
  private @Nullable Double precision;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "Add forks while they would end within this time, such as 20m.")
  private @Nullable Duration budget;

  @Mixin private TargetOptions targetOptions;

  @Override
  public Integer call() {
    Target target = targetOptions.target();
    Goal goal = Goal.of(precision, budget, measure.profile());
    Measuring measuring =
        measure.measuring(
            arguments(),
            budget != null
                ? Quantities.Count.MOST
                : precision != null ? Goal.MOST_FORKS_FOR_PRECISION : measure.profile().forks());
    Subject suites =
        new SuiteSubject(Suites.in(target.home()).choose(names), params, measuring, target);
    RunFiles files = new RunFiles(OutDirectory.create(measure.out(), target.home(), "sweep"));
    Run run = Sweep.run(suites, goal, files, progress());
    out().print(RunPage.of(run).text());
    goal.shortfall(run, measuring.forks()).ifPresent(out()::println);
    out().println("Report: " + files.report());
    return 0;
  }

  /** For shell completion. */
  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Suites.in(Home.current()).listed().stream().map(SuiteSpec::name).iterator();
    }
  }
}
