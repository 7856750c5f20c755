/** Runs two builds in turn until each benchmark is decided. It knows nothing of processes. */
@NullMarked
package io.skewbench.analysis.gate;

import org.jspecify.annotations.NullMarked;
