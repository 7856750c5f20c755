package io.skewbench.cli.sweep;

import io.skewbench.cli.options.MeasureOptions;
import io.skewbench.cli.options.Subcommand;
import io.skewbench.cli.options.TargetOptions;
import io.skewbench.core.Refusal;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.runner.engines.Target;
import io.skewbench.runner.sweep.Goal;
import io.skewbench.runner.sweep.Grid;
import io.skewbench.runner.sweep.OutDirectory;
import io.skewbench.runner.sweep.Suites;
import io.skewbench.runner.sweep.Sweep;
import io.skewbench.runner.sweep.SweepPlan;
import io.skewbench.views.sweep.SweepText;
import java.util.ArrayList;
import java.util.List;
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
      completionCandidates = Suites.Names.class,
      description = "As 'list' names them. Default: the three Spark suites.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = {"-p", "--param"},
      paramLabel = "NAME=A,B",
      description = "A parameter's values; the baseline is always added.")
  private List<String> params = new ArrayList<>();

  @Mixin private MeasureOptions measure;
  @Mixin private GoalOptions goalOptions;
  @Mixin private TargetOptions targetOptions;

  @Override
  public Integer call() {
    List<SuiteSpec> suites = Suites.installed().choose(names);
    Target target = targetOptions.target();
    if (targetOptions.lacksSharedData(target)) {
      throw new Refusal(
          "a cluster's executors must read the generated tables; give --data-dir a place that they share");
    }
    Profile profile = measure.profile();
    Goal goal = goalOptions.goal(profile);
    SweepPlan plan =
        measure.plan(
            arguments(),
            suites,
            Grid.of(suites, profile, params),
            target,
            goalOptions.forks(profile));
    Sweep sweep = new Sweep(plan);
    RunFiles files = new RunFiles(OutDirectory.create(measure.out(), "sweep"));
    Run run = sweep.runInto(files, err(), goal);
    out().print(SweepText.of(run));
    goal.shortfall(run, plan.forks()).ifPresent(out()::println);
    out().println("Report: " + files.report());
    return 0;
  }
}
