/**
 * What running a user's script and judging its answer need of Spark's parser, plans and catalogs.
 */
@NullMarked
package io.skewbench.spark.internals.sql;

import org.jspecify.annotations.NullMarked;
