/** Finding the fastest of several candidates in few runs, and making sure of it. */
@NullMarked
package io.skewbench.verdict.race;

import org.jspecify.annotations.NullMarked;
