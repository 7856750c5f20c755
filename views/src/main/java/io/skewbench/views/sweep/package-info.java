/** A sweep in words. */
@NullMarked
package io.skewbench.views.sweep;

import org.jspecify.annotations.NullMarked;
