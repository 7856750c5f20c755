package io.skewbench.harness.suite;

/** A wrong answer, or a mechanism that should have fired and did not. It fails the run. */
public final class CheckFailed extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CheckFailed(String message) {
    super(message);
  }
}
