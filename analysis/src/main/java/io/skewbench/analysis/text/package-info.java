/** Plain-text layout that the terminal views share. */
@NullMarked
package io.skewbench.analysis.text;

import org.jspecify.annotations.NullMarked;
