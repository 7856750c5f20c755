/** What a suite declares about itself, and the variants that follow from that. */
@NullMarked
package io.skewbench.core.suites;

import org.jspecify.annotations.NullMarked;
