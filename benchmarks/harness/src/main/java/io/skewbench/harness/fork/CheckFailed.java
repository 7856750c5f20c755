package io.skewbench.harness.fork;

/** A wrong answer, or a mechanism that should have fired and did not. It fails the run. */
public final class CheckFailed extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CheckFailed(String message) {
    super(message);
  }
}
