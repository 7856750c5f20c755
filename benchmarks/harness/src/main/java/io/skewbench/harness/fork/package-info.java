/** The inside of a forked JVM: its line to the command line, and the rounds that it runs. */
@NullMarked
package io.skewbench.harness.fork;

import org.jspecify.annotations.NullMarked;
