/**
 * The user's own query: its answer, the candidates worth trying, and the benchmark that times them.
 */
@NullMarked
package io.skewbench.spark.tuning;

import org.jspecify.annotations.NullMarked;
