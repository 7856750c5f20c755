package io.skewbench.cli.sweep;

import io.skewbench.analysis.sweep.SweepText;
import io.skewbench.cli.OutDirectory;
import io.skewbench.cli.Subcommand;
import io.skewbench.cli.engines.Target;
import io.skewbench.cli.engines.TargetOptions;
import io.skewbench.model.Refusal;
import io.skewbench.model.runs.Run;
import io.skewbench.model.runs.RunFiles;
import io.skewbench.model.suites.Profile;
import io.skewbench.model.suites.SuiteSpec;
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
