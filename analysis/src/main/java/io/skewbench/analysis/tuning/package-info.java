/** What to advise from the runs of a tuning. */
@NullMarked
package io.skewbench.analysis.tuning;

import org.jspecify.annotations.NullMarked;
