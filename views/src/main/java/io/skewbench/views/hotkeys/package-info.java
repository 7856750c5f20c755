/** A table's hot keys in words. */
@NullMarked
package io.skewbench.views.hotkeys;

import org.jspecify.annotations.NullMarked;
