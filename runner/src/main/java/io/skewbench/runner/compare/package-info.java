/** The compare command. */
@NullMarked
package io.skewbench.runner.compare;

import org.jspecify.annotations.NullMarked;
