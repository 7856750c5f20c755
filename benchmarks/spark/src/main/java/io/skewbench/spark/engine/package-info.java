/** The life of Spark in a fork: its context, its sessions and the checking of their settings. */
@NullMarked
package io.skewbench.spark.engine;

import org.jspecify.annotations.NullMarked;
