/** What all Spark suites share: how a job is run, counted, checked and traced. */
@NullMarked
package io.skewbench.spark.jobs;

import org.jspecify.annotations.NullMarked;
