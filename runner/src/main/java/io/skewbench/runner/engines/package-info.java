/** Finds each engine's class path, has it built when it is stale, and runs JVMs on it. */
@NullMarked
package io.skewbench.runner.engines;

import org.jspecify.annotations.NullMarked;
