/** Rewrites of a query, as a fork reports them and a diagnosis names them. */
@NullMarked
package io.skewbench.core.rewrites;

import org.jspecify.annotations.NullMarked;
