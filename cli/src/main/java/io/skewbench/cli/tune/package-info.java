/** The tune command. */
@NullMarked
package io.skewbench.cli.tune;

import org.jspecify.annotations.NullMarked;
