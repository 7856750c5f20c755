/** The user's own jobs as subjects: a SQL script, or an application. */
@NullMarked
package io.skewbench.runner.jobs;

import org.jspecify.annotations.NullMarked;
