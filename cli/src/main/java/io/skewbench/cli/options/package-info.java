/** The options that several commands share. */
@NullMarked
package io.skewbench.cli.options;

import org.jspecify.annotations.NullMarked;
