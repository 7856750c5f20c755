/** A stored run: the content of run.json. */
@NullMarked
package io.skewbench.core.runs;

import org.jspecify.annotations.NullMarked;
