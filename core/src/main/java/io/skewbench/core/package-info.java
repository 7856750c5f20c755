/** What every module shares: refusals, JSON, secrets and the removal of scratch folders. */
@NullMarked
package io.skewbench.core;

import org.jspecify.annotations.NullMarked;
