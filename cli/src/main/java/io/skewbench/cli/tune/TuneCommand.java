package io.skewbench.cli.tune;

import static java.util.Objects.requireNonNull;

import io.skewbench.cli.options.MeasureOptions;
import io.skewbench.cli.options.Subcommand;
import io.skewbench.cli.options.TargetOptions;
import io.skewbench.core.Shell;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.core.tuning.Survey;
import io.skewbench.runner.engines.Engine;
import io.skewbench.runner.engines.Target;
import io.skewbench.runner.subjects.Measuring;
import io.skewbench.runner.subjects.OutDirectory;
import io.skewbench.runner.tune.Tune;
import io.skewbench.views.document.TextTable;
import io.skewbench.views.sweep.RunPage;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "tune",
    header = "Which setting or rewrite helps my query, with the same answer?",
    footer = {
      "",
      "Examples:",
      "  skewbench tune --table cart=shop/cart --table course=shop/course --sql join.sql",
      "  skewbench tune --table cart=shop/cart --sql top.sql --alt top-salted.sql",
      "  skewbench tune --table cart=shop/cart --sql top.sql --try spark.sql.shuffle.partitions=16,64",
      "",
      "Exits with 1 if a candidate gives another answer."
    })
public final class TuneCommand extends Subcommand {

  @Mixin private QueryOptions query;
  @Mixin private MeasureOptions measure;
  @Mixin private TargetOptions targetOptions;

  @Override
  public Integer call() {
    Target target = targetOptions.target();
    Survey survey = query.survey(target.secrets());
    Measuring how = measure.measuring(arguments(), measure.profile().forks());
    Engine engine = Engine.ready(Engine.SPARK, target);
    err().println("Running the query and each candidate once");
    Survey.Result surveyed = Tune.survey(survey, how, engine);
    surveyed.wrong().forEach(err()::println);
    RunFiles files = new RunFiles(OutDirectory.create(measure.out(), target.home(), "tune"));
    Run run =
        Tune.run(
            surveyed,
            how,
            engine,
            files,
            progress(),
            candidate ->
                target
                    .secrets()
                    .scrub(query.onCluster(candidate, target.secrets().redact(target.conf()))));
    out().print(RunPage.of(run).text());
    print(requireNonNull(run.conclusion()), files);
    return surveyed.wrong().isEmpty() ? 0 : 1;
  }

  private void print(Run.Conclusion conclusion, RunFiles files) {
    out().println("Report: " + files.report());
    conclusion.details().forEach(detail -> out().printf("%n%s%n", TextTable.printable(detail)));
    out().printf("%n%s%n", TextTable.printable(conclusion.sentence()));
    conclusion
        .conf()
        .forEach(
            (key, value) ->
                out().println("  " + Shell.command(List.of("--conf", key + "=" + value))));
  }
}
