package io.skewbench.views.tune;

import io.skewbench.core.metrics.Unit;
import io.skewbench.views.document.Words;
import java.time.Duration;

/** What {@code tune} says while it works. */
public final class TuneProgress {
  private TuneProgress() {}

  /** Before anything runs. */
  public static String opening(boolean application, boolean smoke, int mostRuns) {
    return !application
        ? "Running your job once as it is. What it writes goes to scratch space."
        : "This runs your application, with its real writes, %s. Ctrl-C stops it."
            .formatted(
                smoke ? "about once for each candidate" : "about 15 times and at most " + mostRuns);
  }

  /** After the first run. */
  public static String outlook(
      long rows, boolean smoke, double firstMillis, int candidates, int runs, Duration budget) {
    String field =
        "Its answer has %s. Trying %s"
            .formatted(Words.count(rows, "row"), Words.count(candidates, "candidate"));
    return smoke
        ? field + "."
        : "It took %s. %s in about %d more runs: expect up to %s."
            .formatted(
                Unit.MILLIS.format(firstMillis),
                field,
                runs,
                Unit.MILLIS.format(Math.min(runs * firstMillis, (double) budget.toMillis())));
  }
}
