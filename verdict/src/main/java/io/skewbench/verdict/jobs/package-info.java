/** Judges two versions of a Spark job by what their event logs counted. */
@NullMarked
package io.skewbench.verdict.jobs;

import org.jspecify.annotations.NullMarked;
