/** The user's SQL script: its statements, and a run of it that changes nothing of theirs. */
@NullMarked
package io.skewbench.spark.scripts;

import org.jspecify.annotations.NullMarked;
