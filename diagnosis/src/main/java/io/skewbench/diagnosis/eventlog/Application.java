package io.skewbench.diagnosis.eventlog;

import java.util.List;

/**
 * What is known once a log has been read. Names are scrubbed of secrets.
 *
 * @param complete whether the log reaches the application's end
 * @param notes sentences on missing parts of the log
 */
public record Application(
    String name,
    String sparkVersion,
    boolean complete,
    long durationMillis,
    List<StageTotals> stages,
    List<String> notes) {}
