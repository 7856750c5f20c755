package io.skewbench.harness.fork;

import io.skewbench.core.Refusal;
import io.skewbench.core.forks.ForkRecord;

/**
 * Finds the one line that matters in the exceptions that JMH and an engine wrap around a failure.
 */
public final class Failures {
  private static final int DEEPEST = 32;

  private Failures() {}

  public static ForkRecord.Failure explain(Throwable failure) {
    Throwable cause = failure;
    for (int depth = 0; depth < DEEPEST; depth++) {
      if (cause instanceof Refusal || cause instanceof CheckFailed) {
        return new ForkRecord.Failure(firstLine(cause), cause instanceof Refusal);
      }
      // JMH puts a benchmark's exception among the suppressed ones of its own.
      boolean jmh = cause.getClass().getName().startsWith("org.openjdk.jmh.");
      Throwable next =
          jmh && cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause.getCause();
      if (next == null) {
        break;
      }
      cause = next;
    }
    if (firstLine(cause).contains("No space left on device")) {
      return new ForkRecord.Failure(
          "the disk is full; free some space, or move shuffle files with TMPDIR and generated tables with XDG_CACHE_HOME",
          true);
    } else if (cause instanceof OutOfMemoryError) {
      return new ForkRecord.Failure("the engine ran out of memory; raise --heap", true);
    }
    return new ForkRecord.Failure(
        cause.getClass().getSimpleName() + ": " + firstLine(cause), false);
  }

  private static String firstLine(Throwable failure) {
    return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }
}
