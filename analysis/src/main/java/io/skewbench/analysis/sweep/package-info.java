/** A sweep's verdict: each variant against its scenario's baseline, with forks as blocks. */
@NullMarked
package io.skewbench.analysis.sweep;

import org.jspecify.annotations.NullMarked;
