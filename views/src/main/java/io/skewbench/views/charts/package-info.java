/** Measurements cut down to what a screen can show, in the form that the page's script draws. */
@NullMarked
package io.skewbench.views.charts;

import org.jspecify.annotations.NullMarked;
