/** Rewrites of an aggregate or a repartition on hot keys. */
@NullMarked
package io.skewbench.spark.rewrites.groups;

import org.jspecify.annotations.NullMarked;
