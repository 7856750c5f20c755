/** The hotkeys command. */
@NullMarked
package io.skewbench.cli.hotkeys;

import org.jspecify.annotations.NullMarked;
