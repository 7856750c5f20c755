/** Generating tables, and counting the keys of the user's. */
@NullMarked
package io.skewbench.runner.tables;

import org.jspecify.annotations.NullMarked;
