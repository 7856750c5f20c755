package io.skewbench.harness.suite;

import io.skewbench.core.suites.Kind;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Describes a {@code @Param}, whose own values are the default grid. With a baseline it is a
 * treatment, and its values are compared; without, it is a scenario, and is held fixed.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Knob {
  String about();

  String baseline() default "";

  Kind kind() default Kind.CHOICE;

  /** The words it accepts: for a choice, beside those in its grids. */
  String[] choices() default {};

  /** The grid of the full profile, if that is wider. */
  String[] full() default {};

  /** {@code name=value} conditions under which it changes nothing, so that duplicates run once. */
  String[] ignoredWhen() default {};
}
