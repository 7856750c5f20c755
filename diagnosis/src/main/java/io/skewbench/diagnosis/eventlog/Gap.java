package io.skewbench.diagnosis.eventlog;

/** The ways in which a log can say less than what happened. */
public enum Gap {
  /** Its early parts were compacted, removed or cut off. */
  NO_START,
  /** It is still being written, or the application was killed. */
  NO_END,
  /** A busy driver dropped some tasks, or the start or end of a stage or job. */
  DROPPED_EVENTS
}
