/** What can be measured, and the record of what was. */
@NullMarked
package io.skewbench.runner.subjects;

import org.jspecify.annotations.NullMarked;
