package io.skewbench.harness.suite;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the suite's {@link io.skewbench.core.metrics.OwnMetric} whose verdict stands beside wall
 * time's, in place of {@link Suite#deciding}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Deciding {}
