/** What a suite declares about itself, and the variants that follow from that. */
@NullMarked
package io.skewbench.model.suites;

import org.jspecify.annotations.NullMarked;
