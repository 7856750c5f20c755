/** Whether two runs gave the same answer: by digest where that settles it, and else row by row. */
@NullMarked
package io.skewbench.spark.answers;

import org.jspecify.annotations.NullMarked;
