package io.skewbench.spark.rewrites.query;

import io.skewbench.core.rewrites.Hindrance;
import org.jspecify.annotations.Nullable;

/** Thrown where a rewrite cannot be sure of keeping the answer. */
public final class Hindered extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Hindrance why;

  public Hindered(Hindrance why) {
    this(why, null);
  }

  public Hindered(Hindrance why, @Nullable Throwable cause) {
    super(why.name(), cause);
    this.why = why;
  }

  public static void unless(boolean safe, Hindrance why) {
    if (!safe) {
      throw new Hindered(why);
    }
  }

  public Hindrance why() {
    return why;
  }
}
