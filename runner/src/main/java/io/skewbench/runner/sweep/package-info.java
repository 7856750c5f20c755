/** Sweeps: from suites and parameters to a plan, and from the plan's forks to a stored run. */
@NullMarked
package io.skewbench.runner.sweep;

import org.jspecify.annotations.NullMarked;
