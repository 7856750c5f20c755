package io.skewbench.core.forks;

import io.skewbench.core.suites.Profile;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.core.suites.Variant;
import io.skewbench.core.tuning.Tuning;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One independent repeat of a sweep on one engine.
 *
 * @param orderSeed shuffles the variants of each round
 * @param isolated whether each variant gets a JVM of its own, as in plain JMH
 * @param tuning the user's query, if that is what is measured
 */
public record ForkPlan(
    List<SuiteSpec> suites,
    List<Variant> variants,
    Profile profile,
    int rounds,
    long orderSeed,
    boolean isolated,
    @Nullable Tuning tuning) {}
