/** A tune in words. */
@NullMarked
package io.skewbench.views.tune;

import org.jspecify.annotations.NullMarked;
