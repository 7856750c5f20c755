/** The flink-agg suite: mini-batch and local-global aggregation under a hot key. */
@NullMarked
package io.skewbench.flink.agg;

import org.jspecify.annotations.NullMarked;
