/** The gate command. */
@NullMarked
package io.skewbench.cli.gate;

import org.jspecify.annotations.NullMarked;
