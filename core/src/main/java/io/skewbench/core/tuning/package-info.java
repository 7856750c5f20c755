/** A user's job, the ways to run it, and what came of them. */
@NullMarked
package io.skewbench.core.tuning;

import org.jspecify.annotations.NullMarked;
