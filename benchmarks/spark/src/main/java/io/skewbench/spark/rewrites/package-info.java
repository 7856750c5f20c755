/** Writes the fix for a skewed operator into the user's own SQL. */
@NullMarked
package io.skewbench.spark.rewrites;

import org.jspecify.annotations.NullMarked;
