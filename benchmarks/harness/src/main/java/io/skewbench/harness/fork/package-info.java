/** The inside of a forked JVM: its line to the command line, and why it failed. */
@NullMarked
package io.skewbench.harness.fork;

import org.jspecify.annotations.NullMarked;
