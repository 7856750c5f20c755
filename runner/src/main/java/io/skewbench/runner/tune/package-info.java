/** What to advise from the runs of a tuning. */
@NullMarked
package io.skewbench.runner.tune;

import org.jspecify.annotations.NullMarked;
