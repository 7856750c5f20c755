package io.skewbench.runner.tune;

import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.core.runs.VariantRun;
import io.skewbench.core.tuning.Survey;
import io.skewbench.core.tuning.Tuning;
import io.skewbench.runner.engines.Engine;
import io.skewbench.runner.engines.EngineFork;
import io.skewbench.runner.subjects.Measuring;
import io.skewbench.runner.subjects.OutDirectory;
import io.skewbench.runner.subjects.Progress;
import io.skewbench.runner.subjects.RunStore;
import io.skewbench.runner.subjects.SqlSubject;
import io.skewbench.runner.sweep.Goal;
import io.skewbench.runner.sweep.Sweep;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the candidates with the query's answer, screens them, and confirms the best. */
public final class Tune {
  /** One pair of variants has only forks - 1 degrees of freedom. */
  private static final int LEAST_CONFIRMING_FORKS = 5;

  private Tune() {}

  public static Survey.Result survey(Survey survey, Measuring how, Engine engine) {
    return EngineFork.once(
        engine,
        engine.target().settings(how.seed(), how.slots()),
        "io.skewbench.spark.tuning.Surveyor",
        survey,
        Survey.Result.class);
  }

  public static Run run(
      Survey.Result surveyed,
      Measuring how,
      Engine engine,
      RunFiles files,
      Progress progress,
      Function<VariantRun, String> onCluster) {
    Tuning tuning = surveyed.tuning();
    Run screening =
        Sweep.run(
            new SqlSubject(
                tuning, tuning.candidates().size() == 1 ? how.withForks(1) : how, engine),
            Goal.EVERY_FORK,
            files,
            progress);
    Optional<Run> confirmation =
        Recommender.nominee(screening)
            .map(
                nominee ->
                    new Tuning(
                        tuning.tables(),
                        List.of(
                            tuning.candidates().get(0),
                            tuning.candidate(nominee.run().variant().param("candidate"))),
                        tuning.rows()))
            .map(
                pair ->
                    Sweep.run(
                        new SqlSubject(
                            pair,
                            how.withForks(Math.max(LEAST_CONFIRMING_FORKS, how.forks())),
                            engine),
                        Goal.EVERY_FORK,
                        new RunFiles(
                            OutDirectory.create(
                                files.folder().resolve("confirmation"),
                                engine.target().home(),
                                "tune")),
                        progress));
    Run run =
        screening.concluding(
            Recommender.conclude(
                screening,
                confirmation,
                Stream.concat(surveyed.wrong().stream(), surveyed.notes().stream()).toList(),
                onCluster));
    RunStore.saveWithReport(run, files);
    return run;
  }
}
