/** JMH results and their history in words. */
@NullMarked
package io.skewbench.views.results;

import org.jspecify.annotations.NullMarked;
