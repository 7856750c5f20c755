/** The report command. */
@NullMarked
package io.skewbench.cli.report;

import org.jspecify.annotations.NullMarked;
