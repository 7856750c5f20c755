package io.skewbench.core.rewrites;

import java.util.List;

/**
 * What can be done about a script's skewed operators.
 *
 * @param scripts one for each rewrite that fits; if several operators have one, a script that
 *     treats them all comes first
 */
public record Rewrites(List<RewrittenScript> scripts, List<Declined> declined) {}
