/**
 * Verdicts on tuning advice: each claim is a set of measurements, with the range in which it says
 * that they lie.
 */
@NullMarked
package io.skewbench.verdict.claims;

import org.jspecify.annotations.NullMarked;
