/** A diagnosis in words. */
@NullMarked
package io.skewbench.views.diagnosis;

import org.jspecify.annotations.NullMarked;
