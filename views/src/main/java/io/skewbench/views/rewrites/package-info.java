/** Why a skewed operator was not rewritten, in words. */
@NullMarked
package io.skewbench.views.rewrites;

import org.jspecify.annotations.NullMarked;
