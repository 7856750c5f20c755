package io.skewbench.diagnosis.eventlog;

import java.util.Set;

/**
 * What is known once a log has been read. Its name is scrubbed of secrets.
 *
 * @param gaps what the log lacks
 */
public record Application(
    String name,
    String sparkVersion,
    String javaVersion,
    String scalaVersion,
    long startMillis,
    long durationMillis,
    Set<Gap> gaps) {
  /** Whether the log reaches the application's end. */
  public boolean complete() {
    return !gaps.contains(Gap.NO_END);
  }
}
