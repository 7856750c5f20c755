/**
 * A SELECT as the rewrites see it: its text, which they edit, and its input, which they probe with
 * queries of their own.
 */
@NullMarked
package io.skewbench.spark.rewrites.query;

import org.jspecify.annotations.NullMarked;
