package io.skewbench.runner.engines;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How work in a child is followed.
 *
 * @param log receives what the child prints, with secrets removed; null to keep nothing
 * @param limit after which it has hung
 * @param onStep told of each finished check or timed run
 */
public record Watch(@Nullable Path log, Duration limit, Runnable onStep) {
  public static final Duration NO_LIMIT = Duration.ofDays(365);

  public static Watch into(Path log) {
    return new Watch(log, NO_LIMIT, () -> {});
  }

  public Watch within(Duration other) {
    return new Watch(log, other, onStep);
  }
}
