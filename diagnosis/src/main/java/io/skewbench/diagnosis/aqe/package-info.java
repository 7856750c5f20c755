/** When Spark's adaptive execution splits a skewed join, and why it did not. */
@NullMarked
package io.skewbench.diagnosis.aqe;

import org.jspecify.annotations.NullMarked;
