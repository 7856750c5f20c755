/** Reads the user's own tables through Spark, or says why they cannot be read. */
@NullMarked
package io.skewbench.spark.input;

import org.jspecify.annotations.NullMarked;
