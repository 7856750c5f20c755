/** The compare command. */
@NullMarked
package io.skewbench.cli.compare;

import org.jspecify.annotations.NullMarked;
