/** Streams a Spark event log, without Spark, into queries and their stages. */
@NullMarked
package io.skewbench.analysis.eventlog;

import org.jspecify.annotations.NullMarked;
