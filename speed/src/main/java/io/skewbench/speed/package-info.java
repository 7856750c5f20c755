/** The tools that time skewbench itself. The scripts beside them start each one. */
@NullMarked
package io.skewbench.speed;

import org.jspecify.annotations.NullMarked;
