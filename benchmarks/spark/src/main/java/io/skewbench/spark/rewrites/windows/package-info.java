/** Rewrites of a window over a hot partition, or over none. */
@NullMarked
package io.skewbench.spark.rewrites.windows;

import org.jspecify.annotations.NullMarked;
