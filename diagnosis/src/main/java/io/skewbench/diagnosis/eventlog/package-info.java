/** Streams a Spark event log, without Spark, into queries and their stages. */
@NullMarked
package io.skewbench.diagnosis.eventlog;

import org.jspecify.annotations.NullMarked;
