package io.skewbench.runner.subjects;

import io.skewbench.core.Json;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.verdict.jmh.JmhFile;
import io.skewbench.verdict.jmh.RunResults;
import io.skewbench.views.sweep.RunPage;

/**
 * Writes a run's files. Each is replaced whole, and {@code run.json}, which says whether the run is
 * partial, last.
 */
public final class RunStore {
  private RunStore() {}

  public static void save(Run run, RunFiles files) {
    JmhFile.write(files.jmhResult(), RunResults.of(run));
    Json.write(files.run(), run);
  }

  public static void saveWithReport(Run run, RunFiles files) {
    save(run, files);
    RunPage.of(run).write(files.report());
  }
}
