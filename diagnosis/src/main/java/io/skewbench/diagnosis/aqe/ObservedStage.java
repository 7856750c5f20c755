package io.skewbench.diagnosis.aqe;

import io.skewbench.diagnosis.eventlog.EventLog;

/** A recording, for callers that have yet to take an {@link EventLog} itself. */
public record ObservedStage(EventLog log) {}
