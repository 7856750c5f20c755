package io.skewbench.model.forks;

import io.skewbench.model.suites.Profile;
import io.skewbench.model.suites.SuiteSpec;
import io.skewbench.model.suites.Variant;
import io.skewbench.model.tuning.Tuning;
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
