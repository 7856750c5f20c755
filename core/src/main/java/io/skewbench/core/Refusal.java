package io.skewbench.core;

/**
 * Bad usage or input. The message is one line with the cause and the remedy; the exit code is 2.
 */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Refusal(String message) {
    super(message);
  }

  public Refusal(String message, Throwable cause) {
    super(message, cause);
  }
}
