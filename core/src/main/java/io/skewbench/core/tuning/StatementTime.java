package io.skewbench.core.tuning;

/** How long a statement of a script, or an action of an application, took. */
public record StatementTime(String label, double millis) {}
