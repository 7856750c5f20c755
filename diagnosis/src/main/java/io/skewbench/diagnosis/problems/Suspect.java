package io.skewbench.diagnosis.problems;

/**
 * A finding that has yet to prove that it matters to the application as a whole.
 *
 * @param stakeMillis how long it could hold up its stage, given a slot for every task
 */
record Suspect(Finding finding, long stakeMillis) {}
