/** Which of a table's frequent keys would overload a partition, and what to try about it. */
@NullMarked
package io.skewbench.diagnosis.hotkeys;

import org.jspecify.annotations.NullMarked;
