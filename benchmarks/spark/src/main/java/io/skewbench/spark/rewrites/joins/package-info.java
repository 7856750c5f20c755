/** Rewrites of a join with NULL or hot keys. */
@NullMarked
package io.skewbench.spark.rewrites.joins;

import org.jspecify.annotations.NullMarked;
