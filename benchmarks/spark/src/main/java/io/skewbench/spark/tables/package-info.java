/** Generated tables as files: written without a Spark job, and cached by what they hold. */
@NullMarked
package io.skewbench.spark.tables;

import org.jspecify.annotations.NullMarked;
