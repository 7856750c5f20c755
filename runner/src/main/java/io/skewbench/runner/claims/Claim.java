package io.skewbench.runner.claims;

import io.skewbench.verdict.claims.Expectation;
import java.util.List;
import java.util.function.Function;

/**
 * A piece of advice as users hear it.
 *
 * @param test runs what it needs, and says where the advice puts each measurement
 */
public record Claim(int number, String text, Function<Lab, List<Expectation>> test) {}
