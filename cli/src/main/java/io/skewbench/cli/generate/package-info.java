/** The generate command. */
@NullMarked
package io.skewbench.cli.generate;

import org.jspecify.annotations.NullMarked;
