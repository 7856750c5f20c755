/** JMH's result files as typed values: read from JSON or CSV, made from a run, and written back. */
@NullMarked
package io.skewbench.verdict.jmh;

import org.jspecify.annotations.NullMarked;
