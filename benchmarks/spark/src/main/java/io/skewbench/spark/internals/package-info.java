/**
 * Every use of Spark's private API, so that an upgrade touches one place. It compiles against Spark
 * 3.5 and 4.
 */
@NullMarked
package io.skewbench.spark.internals;

import org.jspecify.annotations.NullMarked;
