/** The claims command. */
@NullMarked
package io.skewbench.cli.claims;

import org.jspecify.annotations.NullMarked;
