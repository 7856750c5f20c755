/** A query's physical plan: which part each stage ran, and which tables and columns it read. */
@NullMarked
package io.skewbench.diagnosis.plans;

import org.jspecify.annotations.NullMarked;
