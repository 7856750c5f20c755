/** What two versions of one job did, side by side: what matching finds and a verdict judges. */
@NullMarked
package io.skewbench.core.footprints;

import org.jspecify.annotations.NullMarked;
