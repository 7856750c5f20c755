package io.skewbench.cli.claims;

import io.skewbench.analysis.claims.Finding;
import java.util.List;
import java.util.function.Function;

/**
 * A piece of advice as users hear it.
 *
 * @param test runs what it needs, and says where the advice puts each measurement
 */
record Claim(int number, String text, Function<Lab, List<Finding>> test) {}
