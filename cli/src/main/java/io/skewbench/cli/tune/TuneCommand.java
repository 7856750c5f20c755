package io.skewbench.cli.tune;

import io.skewbench.cli.options.MeasureOptions;
import io.skewbench.cli.options.Subcommand;
import io.skewbench.cli.options.TargetOptions;
import io.skewbench.core.Shell;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.core.suites.Variant;
import io.skewbench.core.tuning.Survey;
import io.skewbench.core.tuning.Tuning;
import io.skewbench.runner.engines.Engine;
import io.skewbench.runner.engines.ForkedJvm;
import io.skewbench.runner.engines.Target;
import io.skewbench.runner.sweep.OutDirectory;
import io.skewbench.runner.sweep.RunStore;
import io.skewbench.runner.sweep.Suites;
import io.skewbench.runner.sweep.Sweep;
import io.skewbench.runner.sweep.SweepPlan;
import io.skewbench.runner.tune.Recommender;
import io.skewbench.views.document.TextTable;
import io.skewbench.views.sweep.SweepText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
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
  private static final String SURVEYOR = "io.skewbench.spark.tuning.Surveyor";

  /** One pair of variants has only forks - 1 degrees of freedom. */
  private static final int LEAST_CONFIRMING_FORKS = 5;

  @Mixin private QueryOptions query;
  @Mixin private MeasureOptions measure;
  @Mixin private TargetOptions targetOptions;

  @Override
  public Integer call() {
    Target target = targetOptions.target();
    Survey survey = query.survey(target.secrets());
    SweepPlan plan =
        measure.plan(
            arguments(),
            List.of(Suites.installed().named("query")),
            List.of(),
            target,
            measure.profile().forks());
    Engine engine = Engine.ready(Engine.SPARK, target);
    err().println("Running the query and each candidate once");
    Survey.Result surveyed =
        ForkedJvm.ask(
            engine,
            target.settings(plan.seed(), plan.slots()),
            SURVEYOR,
            survey,
            Survey.Result.class);
    surveyed.wrong().forEach(err()::println);

    Tuning tuning = surveyed.tuning();
    RunFiles files = new RunFiles(OutDirectory.create(measure.out(), "tune"));
    List<Variant> variants =
        tuning.candidates().stream()
            .map(candidate -> new Variant("query", Map.of("candidate", candidate.name())))
            .toList();
    Run screening =
        new Sweep(plan.measuring(variants, variants.size() == 1 ? 1 : plan.forks()), tuning)
            .runInto(files, err());
    out().print(SweepText.of(screening));
    out().flush();

    Optional<Run> confirmation =
        Recommender.nominee(screening)
            .map(
                nominee ->
                    plan.measuring(
                        List.of(variants.get(0), nominee.run().variant()),
                        Math.max(LEAST_CONFIRMING_FORKS, plan.forks())))
            .map(
                fresh ->
                    new Sweep(fresh, tuning)
                        .runInto(
                            new RunFiles(
                                OutDirectory.create(
                                    files.folder().resolve("confirmation"), "tune")),
                            err()));
    List<String> findings =
        Stream.concat(surveyed.wrong().stream(), surveyed.notes().stream()).toList();
    Run.Conclusion conclusion =
        Recommender.conclude(
            screening,
            confirmation,
            findings,
            candidate -> target.secrets().scrub(query.onCluster(candidate, screening.settings())));
    RunStore.saveWithReport(screening.concluding(conclusion), files);
    print(conclusion, files);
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
