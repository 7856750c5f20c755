/** The verdicts on claims in words. */
@NullMarked
package io.skewbench.views.claims;

import org.jspecify.annotations.NullMarked;
