/** The sweep and list commands. */
@NullMarked
package io.skewbench.cli.sweep;

import org.jspecify.annotations.NullMarked;
