package io.skewbench.analysis.report.charts;

import java.util.function.Function;

/** Something to draw, with the name of the variant or stage that it belongs to. */
public record Named<T>(String name, T value) {
  public <U> Named<U> map(Function<T, U> part) {
    return new Named<>(name, part.apply(value));
  }
}
