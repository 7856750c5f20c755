/** Key distributions. A key is a pure function of seed and row number. */
@NullMarked
package io.skewbench.datagen.keys;

import org.jspecify.annotations.NullMarked;
