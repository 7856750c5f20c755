/** Runs two builds in turn until each benchmark is decided. It knows nothing of processes. */
@NullMarked
package io.skewbench.verdict.gate;

import org.jspecify.annotations.NullMarked;
