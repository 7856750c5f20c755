/**
 * The hudi-write suite: the parallelism of each operator with which Flink writes, compacts and
 * reads a Hudi table.
 */
@NullMarked
package io.skewbench.hudi;

import org.jspecify.annotations.NullMarked;
