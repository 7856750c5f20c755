package io.skewbench.cli.sweep;

import io.skewbench.analysis.jmh.JmhFile;
import io.skewbench.analysis.jmh.RunResults;
import io.skewbench.analysis.report.RunPage;
import io.skewbench.model.Json;
import io.skewbench.model.runs.Run;
import io.skewbench.model.runs.RunFiles;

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
