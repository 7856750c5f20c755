/** What the command line asks of a forked JVM, and the records that it sends back. */
@NullMarked
package io.skewbench.core.forks;

import org.jspecify.annotations.NullMarked;
