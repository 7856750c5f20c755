/** A stored run: the content of run.json. */
@NullMarked
package io.skewbench.model.runs;

import org.jspecify.annotations.NullMarked;
