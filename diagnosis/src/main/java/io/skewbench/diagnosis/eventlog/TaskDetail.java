package io.skewbench.diagnosis.eventlog;

/**
 * What else, beside a task's shuffle bytes, can account for its time.
 *
 * @param inputBytes read from files or a cache
 * @param records read from shuffles and input
 * @param outputBytes written to files
 */
public record TaskDetail(
    long inputBytes, long records, long outputBytes, long gcMillis, String host) {}
