package io.skewbench.verdict.jmh;

import io.skewbench.core.secrets.Secrets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What makes two results the same benchmark. */
public record BenchmarkId(String benchmark, JmhMode mode, Map<String, String> params, int threads) {
  public BenchmarkId {
    params = Collections.unmodifiableSortedMap(new TreeMap<>(params));
  }

  /** A job or a statement, named in words with a space among them. It is shown as it is. */
  public static BenchmarkId ofJob(String name) {
    return new BenchmarkId(name, JmhMode.SINGLE_SHOT, Map.of(), 1);
  }

  /** Gives each its short name, with the package in front where another has the same. */
  public static Function<BenchmarkId, String> distinctly(
      List<BenchmarkId> ids, Function<BenchmarkId, String> name) {
    Map<String, Set<String>> namesakes =
        ids.stream()
            .collect(
                Collectors.groupingBy(
                    BenchmarkId::shortName,
                    Collectors.mapping(BenchmarkId::benchmark, Collectors.toSet())));
    return id ->
        (namesakes.getOrDefault(id.shortName(), Set.of()).size() > 1
                ? id.benchmark.substring(0, id.benchmark.length() - id.shortName().length())
                : "")
            + name.apply(id);
  }

  public boolean isJob() {
    return benchmark.contains(" ") && mode == JmhMode.SINGLE_SHOT && params.isEmpty();
  }

  /** The parameters as they may be shown. */
  public Map<String, String> shownParams() {
    Map<String, String> shown = new TreeMap<>();
    params.forEach((name, value) -> shown.put(name, Secrets.NONE.redactParam(name, value)));
    return shown;
  }

  /** The class and method, without the package. */
  public String shortName() {
    return isJob()
        ? benchmark
        : benchmark.substring(benchmark.lastIndexOf('.', benchmark.lastIndexOf('.') - 1) + 1);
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
    return isJob()
        ? ""
        : text + " (" + mode.id() + (threads == 1 ? "" : ", " + threads + " threads") + ")";
  }
}
