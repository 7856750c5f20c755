/** What the hotkeys command asks of Spark, and the counts that come back. */
@NullMarked
package io.skewbench.core.hotkeys;

import org.jspecify.annotations.NullMarked;
