/**
 * An embedded Flink cluster that listens on loopback only. The Hudi module compiles these sources
 * too, so they use only what Flink 1.16 and 2.x share.
 */
@NullMarked
package io.skewbench.flink.cluster;

import org.jspecify.annotations.NullMarked;
