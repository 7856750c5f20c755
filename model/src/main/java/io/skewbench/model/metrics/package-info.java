/** Each metric's name, unit and direction, declared once. */
@NullMarked
package io.skewbench.model.metrics;

import org.jspecify.annotations.NullMarked;
