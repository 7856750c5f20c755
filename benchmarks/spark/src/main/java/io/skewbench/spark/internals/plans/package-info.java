/** What Spark's parser and analyser know of a query. */
@NullMarked
package io.skewbench.spark.internals.plans;

import org.jspecify.annotations.NullMarked;
