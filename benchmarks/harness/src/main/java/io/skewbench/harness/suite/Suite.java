package io.skewbench.harness.suite;

import io.skewbench.core.metrics.Metric;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a {@link CheckedBenchmark} with one {@code @Benchmark} method known to the command line.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Suite {
  String name();

  String question();

  /**
   * The metric whose verdict stands beside wall time's, unless one of its own is {@link Deciding}.
   */
  Metric deciding() default Metric.WALL_TIME;

  /** Further columns of the summary. The suite's own metrics follow them. */
  Metric[] shown() default {};

  /**
   * Whether it may follow another suite in a JVM, which saves starting one. Java compiles code for
   * what it has seen so far, so say so only if all variants run the same query.
   */
  boolean mayFollow() default false;
}
