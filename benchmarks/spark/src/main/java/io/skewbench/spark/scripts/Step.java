package io.skewbench.spark.scripts;

import io.skewbench.spark.internals.Execution;
import java.util.List;
import java.util.Map;

/**
 * A statement that ran.
 *
 * @param label a few words, such as "the write to by_country"
 * @param nanos from analysing its query to its last row or its commit
 * @param rows that it returned or wrote
 * @param executions in the order of their ending, so a command comes after those inside it
 * @param conf the session's settings that were in force; they may hold secrets
 */
public record Step(
    SqlStatement statement,
    String label,
    long nanos,
    long rows,
    List<Execution> executions,
    Map<String, String> conf) {}
