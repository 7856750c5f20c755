package io.skewbench.core.footprints;

import java.util.List;
import java.util.Map;

/** Two versions of one job, with their statements matched. */
public record JobPair(Runs base, Runs head, List<StatementPair> statements) {
  /**
   * One side's runs.
   *
   * @param millis each run's time, from the application's start to its end
   * @param unfinished the logs that lack their start, their end or some events
   * @param setup versions and settings by name, without secrets
   */
  public record Runs(
      String name, List<Long> millis, List<String> unfinished, Map<String, String> setup) {}
}
