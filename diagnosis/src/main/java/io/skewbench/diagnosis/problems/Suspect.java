package io.skewbench.diagnosis.problems;

import io.skewbench.core.stages.Site;
import java.util.List;

/**
 * A problem that has yet to prove that it matters to the application as a whole.
 *
 * @param cure what its stage's tasks would be like without it
 * @param stakeMillis how long it could hold up its stage, given a slot for every task
 */
record Suspect(
    Problem problem, Site site, List<Remedy> remedies, WhatIf.Cure cure, long stakeMillis) {}
