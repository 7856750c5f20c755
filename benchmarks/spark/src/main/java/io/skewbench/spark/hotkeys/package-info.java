/** Counts the most frequent keys of a table in one pass and bounded memory. */
@NullMarked
package io.skewbench.spark.hotkeys;

import org.jspecify.annotations.NullMarked;
