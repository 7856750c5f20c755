package io.skewbench.core;

/**
 * A check failed, an engine died or the user interrupted. The message is one line; the exit code is
 * 1.
 */
public final class RunFailed extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public RunFailed(String message) {
    super(message);
  }
}
