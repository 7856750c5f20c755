/** The gate command. */
@NullMarked
package io.skewbench.runner.gate;

import org.jspecify.annotations.NullMarked;
