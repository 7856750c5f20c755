/** Whether a candidate gave the same answer, how it differed, and what could not be checked. */
@NullMarked
package io.skewbench.core.answers;

import org.jspecify.annotations.NullMarked;
