package io.skewbench.runner.gate;

import io.skewbench.core.secrets.Secrets;
import io.skewbench.verdict.gate.Side;
import java.nio.file.Path;
import java.time.Duration;

/** A side that may hold processes and files until it is closed. */
public interface OpenSide extends Side, AutoCloseable {
  /** Sends what its forks print to this file from now on. */
  void logTo(Path file);

  /** Those among the options that this side was given. */
  Secrets secrets();

  @Override
  void close();

  static Side.Failed hung(Duration limit) {
    return new Side.Failed(
        "hung: no result after " + limit.toSeconds() + " s; if it needs longer, raise --timeout");
  }
}
