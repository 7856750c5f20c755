/**
 * A job's stages and tasks, their summaries and their projection onto more slots. Live runs and
 * event logs both end up here.
 */
@NullMarked
package io.skewbench.core.stages;

import org.jspecify.annotations.NullMarked;
