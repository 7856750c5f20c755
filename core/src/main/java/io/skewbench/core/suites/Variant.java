package io.skewbench.core.suites;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * One point of a suite's grid.
 *
 * @param params a value for each parameter that the suite declares, as JMH takes them
 */
public record Variant(String suite, Map<String, String> params) {

  public Variant {
    params = Collections.unmodifiableSortedMap(new TreeMap<>(params));
  }

  public String param(String name) {
    return requireNonNull(params.get(name), name);
  }

  @Override
  public String toString() {
    return suite + " " + params;
  }
}
