package io.skewbench.views.charts;

import java.util.function.Function;

/** Something to draw, with the name of the variant or stage that it belongs to. */
public record Named<T>(String name, boolean baseline, T value) {
  public Named(String name, T value) {
    this(name, false, value);
  }

  public <U> Named<U> map(Function<T, U> part) {
    return new Named<>(name, baseline, part.apply(value));
  }

  /** The baseline has the first pen, also where it has nothing to draw. */
  int pen() {
    return baseline ? 0 : 1;
  }
}
