package io.skewbench.runner.subjects;

import static java.util.stream.Collectors.joining;

import io.skewbench.core.Refusal;
import io.skewbench.core.suites.EngineSpec;
import io.skewbench.core.suites.SuiteSpec;
import io.skewbench.runner.engines.Home;
import java.util.List;
import java.util.SortedMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Every suite of every engine, whether or not that engine has been fetched. */
public record Suites(SortedMap<String, EngineSpec> engines) {
  private static final List<String> DEFAULT = List.of("shuffle-buffer", "skew-join", "salted-agg");

  public static Suites in(Home home) {
    return new Suites(home.catalog());
  }

  /** The listed suites in whose name or benchmark the expression is found; at least one. */
  public List<SuiteSpec> matching(Pattern wanted) {
    List<SuiteSpec> found =
        listed().stream()
            .filter(
                suite ->
                    wanted.matcher(suite.name()).find() || wanted.matcher(suite.benchmark()).find())
            .toList();
    return found.isEmpty() ? choose(List.of(wanted.pattern())) : found;
  }

  public List<SuiteSpec> listed() {
    return all().filter(SuiteSpec::listed).toList();
  }

  /** The named suites; with no name, the three Spark suites. */
  public List<SuiteSpec> choose(List<String> names) {
    return (names.isEmpty() ? DEFAULT : names)
        .stream().distinct().map(name -> find(listed().stream(), name)).toList();
  }

  /** Any suite, listed or not. */
  public SuiteSpec named(String name) {
    return find(all(), name);
  }

  public String engineOf(SuiteSpec suite) {
    return engines.entrySet().stream()
        .filter(engine -> engine.getValue().suites().contains(suite))
        .findFirst()
        .orElseThrow()
        .getKey();
  }

  private Stream<SuiteSpec> all() {
    return engines.values().stream().flatMap(engine -> engine.suites().stream());
  }

  private SuiteSpec find(Stream<SuiteSpec> suites, String name) {
    return suites
        .filter(suite -> suite.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    "unknown suite '"
                        + name
                        + "'; choose from "
                        + listed().stream().map(SuiteSpec::name).collect(joining(", "))));
  }
}
