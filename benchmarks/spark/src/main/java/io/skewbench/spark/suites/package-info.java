/** The Spark suites, one question to a class. */
@NullMarked
package io.skewbench.spark.suites;

import org.jspecify.annotations.NullMarked;
