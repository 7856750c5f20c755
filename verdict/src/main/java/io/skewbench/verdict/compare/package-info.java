/** Whether one set of JMH results is worse than another, with a known error rate. */
@NullMarked
package io.skewbench.verdict.compare;

import org.jspecify.annotations.NullMarked;
