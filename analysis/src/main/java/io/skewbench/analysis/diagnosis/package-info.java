/** What cost a Spark application time, why, and what to try next. */
@NullMarked
package io.skewbench.analysis.diagnosis;

import org.jspecify.annotations.NullMarked;
