package io.skewbench.cli.tune;

import io.skewbench.cli.options.Quantities;
import io.skewbench.cli.options.ScriptOptions;
import io.skewbench.cli.options.Subcommand;
import io.skewbench.cli.options.TargetOptions;
import io.skewbench.core.Json;
import io.skewbench.core.Refusal;
import io.skewbench.core.forks.Settings;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.core.suites.Profile;
import io.skewbench.core.tuning.Tuning;
import io.skewbench.runner.engines.Target;
import io.skewbench.runner.jobs.ApplicationSubject;
import io.skewbench.runner.jobs.JobSubject;
import io.skewbench.runner.jobs.SqlSubject;
import io.skewbench.runner.jobs.Submission;
import io.skewbench.runner.subjects.Measuring;
import io.skewbench.runner.subjects.OutDirectory;
import io.skewbench.runner.tune.Tune;
import io.skewbench.views.tune.TunePage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "tune",
    header = "Which setting or rewrite makes my job faster, with the same answer?",
    abbreviateSynopsis = true,
    footer = {
      "",
      "Examples:",
      "  skewbench tune --sql nightly.sql --var day=2027-01-02 --budget 30m",
      "  skewbench tune --table cart=shop/cart --sql top.sql --alt top-salted.sql",
      "  skewbench tune --table cart=shop/cart --sql top.sql --try spark.sql.shuffle.partitions=16,64",
      "  skewbench tune --output out/daily -- spark-submit --class Daily daily.jar",
      "",
      "Exits with 1 if a candidate gives another answer."
    })
public final class TuneCommand extends Subcommand {
  private enum Format {
    text,
    json
  }

  @Option(
      names = "--sql",
      paramLabel = "FILE",
      description = "A query or a script. What it writes goes to scratch space.")
  private @Nullable Path sql;

  @Parameters(
      paramLabel = "SPARK-SUBMIT",
      description =
          "After --, the command of an application. It makes its real writes on every run.")
  private List<String> submit = new ArrayList<>();

  @Option(
      names = "--output",
      paramLabel = "PATH",
      description = "What the application writes, to have its answer checked; may be repeated.")
  private List<String> outputs = new ArrayList<>();

  @Mixin private ScriptOptions script;
  @Mixin private CandidateOptions candidates;

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  private Format format = Format.text;

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "smoke (answers only), quick (default) or full (as --forks 5).")
  private Profile profile = Profile.quick;

  @Option(
      names = "--rounds",
      converter = Quantities.Count.class,
      paramLabel = "N",
      description =
          "The most runs of each candidate before the best is confirmed. Default: "
              + Tune.DEFAULT_LAPS
              + ".")
  private int rounds = Tune.DEFAULT_LAPS;

  @Option(
      names = "--forks",
      converter = Quantities.Count.class,
      paramLabel = "N",
      description = "Confirm on at least this many pairs of runs, each in a new JVM.")
  private int forks;

  @Option(names = "--isolated", description = "Confirm on runs that each have a new JVM.")
  private boolean isolated;

  @Option(names = "--seed", hidden = true)
  private long seed = Settings.DEFAULT_SEED;

  @Option(
      names = "--slots",
      converter = Quantities.Count.class,
      paramLabel = "N",
      description = "Task slots to plan for and project onto. Default: 32.")
  private int slots = Settings.DEFAULT_SLOTS;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The run directory. Default: a new one in results/.")
  private @Nullable Path out;

  @Mixin private TargetOptions targetOptions;

  @Override
  public Integer call() {
    Target target = targetOptions.target();
    Tune tune = candidates.tune(target.secrets());
    OutDirectory.check(out);
    Tune.Result result;
    RunFiles files;
    try (JobSubject job = job(tune, target)) {
      files = new RunFiles(OutDirectory.create(out, target.home(), "tune"));
      result = tune.run(job, files, progress());
    }
    out()
        .print(
            format == Format.json
                ? Json.pretty(result.tuning()) + "\n"
                : TunePage.of(result.tuning(), result.run(), result.examples(), result.diff())
                    .text());
    (format == Format.json ? err() : out()).println("Report: " + files.report());
    return result.tuning().candidates().stream()
            .anyMatch(entry -> entry.status() == Tuning.Status.WRONG)
        ? 1
        : 0;
  }

  private JobSubject job(Tune tune, Target target) {
    int pairs = forks == 0 && profile == Profile.full ? profile.forks() : forks;
    Measuring how =
        new Measuring(arguments(), profile, pairs, rounds, isolated || pairs > 0, seed, slots);
    if (sql != null && submit.isEmpty() && outputs.isEmpty()) {
      return new SqlSubject(script.job(sql), how, target);
    }
    if (sql == null && !submit.isEmpty() && !script.given() && tune.alternatives().isEmpty()) {
      return new ApplicationSubject(
          new Submission.Arguments(submit),
          outputs.stream().map(TargetOptions::absolute).toList(),
          how,
          target);
    }
    throw new Refusal(
        "give either --sql FILE, with any --table, --var and --alt, or '-- spark-submit ...', with any --output");
  }
}
