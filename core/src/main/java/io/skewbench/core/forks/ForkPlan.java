package io.skewbench.core.forks;

import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.core.suites.Variant;
import java.util.List;

/**
 * One independent repeat of a sweep on one engine.
 *
 * @param orderSeed shuffles the variants of each round
 * @param isolated whether each variant gets a JVM of its own, as in plain JMH
 */
public record ForkPlan(
    List<SuiteSpec> suites,
    List<Variant> variants,
    Profile profile,
    int rounds,
    long orderSeed,
    boolean isolated) {}
