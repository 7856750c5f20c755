/** The entry point, and what all commands share. No engine is ever loaded here. */
@NullMarked
package io.skewbench.cli;

import org.jspecify.annotations.NullMarked;
