/** Each metric's name, unit and direction, declared once. */
@NullMarked
package io.skewbench.core.metrics;

import org.jspecify.annotations.NullMarked;
