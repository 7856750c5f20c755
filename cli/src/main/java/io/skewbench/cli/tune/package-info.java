/** The tune command: survey the user's query, screen the candidates, confirm the best. */
@NullMarked
package io.skewbench.cli.tune;

import org.jspecify.annotations.NullMarked;
