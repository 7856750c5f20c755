/**
 * Runs, comparisons and diagnoses as pages. These choose what to show; the verdicts come from
 * elsewhere.
 */
@NullMarked
package io.skewbench.analysis.report;

import org.jspecify.annotations.NullMarked;
