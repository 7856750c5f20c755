/** A comparison in words, and in the formats that CI reads. */
@NullMarked
package io.skewbench.views.comparison;

import org.jspecify.annotations.NullMarked;
