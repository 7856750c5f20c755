/** What cost a Spark application time, why, and what to try next. */
@NullMarked
package io.skewbench.diagnosis.problems;

import org.jspecify.annotations.NullMarked;
