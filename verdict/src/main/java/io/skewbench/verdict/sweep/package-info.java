/** A sweep's verdict: each variant against its scenario's baseline, with forks as blocks. */
@NullMarked
package io.skewbench.verdict.sweep;

import org.jspecify.annotations.NullMarked;
