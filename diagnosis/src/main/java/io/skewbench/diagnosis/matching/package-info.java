/** Matches the statements and stages of two versions of a job by what they do. */
@NullMarked
package io.skewbench.diagnosis.matching;

import org.jspecify.annotations.NullMarked;
