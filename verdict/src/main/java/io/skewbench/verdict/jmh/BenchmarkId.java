package io.skewbench.verdict.jmh;

import io.skewbench.core.secrets.Secrets;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** What makes two results the same benchmark. */
public record BenchmarkId(String benchmark, JmhMode mode, Map<String, String> params, int threads) {
  public BenchmarkId {
    params = Collections.unmodifiableSortedMap(new TreeMap<>(params));
  }

  /** The parameters as they may be shown. */
  public Map<String, String> shownParams() {
    Map<String, String> shown = new TreeMap<>();
    params.forEach((name, value) -> shown.put(name, Secrets.NONE.redactParam(name, value)));
    return shown;
  }

  /** The class and method, without the package. */
  public String shortName() {
    return benchmark.substring(benchmark.lastIndexOf('.', benchmark.lastIndexOf('.') - 1) + 1);
  }

  /** Such as {@code Sort.quick size=100 (avgt)}. */
  public String label() {
    return shortName() + qualifiers();
  }

  /** The label with the package; it is what filters match. */
  @Override
  public String toString() {
    return benchmark + qualifiers();
  }

  private String qualifiers() {
    StringBuilder text = new StringBuilder();
    shownParams().forEach((name, value) -> text.append(' ').append(name).append('=').append(value));
    return text + " (" + mode.id() + (threads == 1 ? "" : ", " + threads + " threads") + ")";
  }
}
