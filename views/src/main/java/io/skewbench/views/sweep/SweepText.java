package io.skewbench.views.sweep;

import io.skewbench.core.runs.Run;

/** A run's verdicts for the terminal. */
public final class SweepText {
  private SweepText() {}

  public static String of(Run run) {
    return RunPage.of(run).text();
  }
}
