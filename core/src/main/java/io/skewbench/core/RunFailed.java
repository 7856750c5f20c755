package io.skewbench.core;

import java.time.Duration;

/**
 * A check failed, an engine died or the work was stopped. The message is one line; the exit code is
 * 1.
 */
public sealed class RunFailed extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public RunFailed(String message) {
    super(message);
  }

  /**
   * The thread was interrupted, as by Ctrl-C. Its flag is cleared, so that results can be saved.
   */
  public static final class Interrupted extends RunFailed {
    private static final long serialVersionUID = 1L;

    public Interrupted() {
      super("interrupted");
    }
  }

  /** No result came within the limit. */
  public static final class Hung extends RunFailed {
    private static final long serialVersionUID = 1L;

    public Hung(Duration limit) {
      super(
          "hung: no result after " + limit.toSeconds() + " s; if it needs longer, raise --timeout");
    }
  }
}
