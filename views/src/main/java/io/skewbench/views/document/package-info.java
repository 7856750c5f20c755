/** The one model that results are put into, and its renderings. */
@NullMarked
package io.skewbench.views.document;

import org.jspecify.annotations.NullMarked;
