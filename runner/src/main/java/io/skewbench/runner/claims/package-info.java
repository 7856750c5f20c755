/** The claims command: common tuning advice, each piece with the experiment that tests it. */
@NullMarked
package io.skewbench.runner.claims;

import org.jspecify.annotations.NullMarked;
