package io.skewbench.runner.subjects;

import io.skewbench.core.Json;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.verdict.jmh.JmhFile;
import io.skewbench.verdict.jmh.JmhResult;
import io.skewbench.verdict.jmh.RunResults;
import io.skewbench.views.sweep.RunPage;
import java.util.List;

/**
 * Writes a run's files. Each is replaced whole, and {@code run.json}, which says whether the run is
 * partial, last.
 */
public final class RunStore {
  private RunStore() {}

  public static void save(Run run, RunFiles files) {
    save(run, RunResults.of(run), files);
  }

  /** With results as JMH itself wrote them. */
  public static void save(Run run, List<JmhResult> results, RunFiles files) {
    JmhFile.write(files.jmhResult(), results);
    Json.write(files.run(), run);
  }

  public static void saveWithReport(Run run, RunFiles files) {
    save(run, files);
    RunPage.of(run).write(files.report());
  }
}
