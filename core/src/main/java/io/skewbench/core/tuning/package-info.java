/** The user's query, and the candidates that are tried against it. */
@NullMarked
package io.skewbench.core.tuning;

import org.jspecify.annotations.NullMarked;
