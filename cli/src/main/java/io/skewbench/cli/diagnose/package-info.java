/** The diagnose command. */
@NullMarked
package io.skewbench.cli.diagnose;

import org.jspecify.annotations.NullMarked;
