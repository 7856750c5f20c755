/** In which of many runs each benchmark changed. */
@NullMarked
package io.skewbench.verdict.history;

import org.jspecify.annotations.NullMarked;
