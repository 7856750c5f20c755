/** What may be stored or shown of settings, paths and arguments. */
@NullMarked
package io.skewbench.core.secrets;

import org.jspecify.annotations.NullMarked;
