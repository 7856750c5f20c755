/** What a suite is: its declarations, its rounds under JMH and the evidence that it must give. */
@NullMarked
package io.skewbench.harness.suite;

import org.jspecify.annotations.NullMarked;
