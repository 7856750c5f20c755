package io.skewbench.runner.subjects;

import io.skewbench.core.secrets.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * JMH's own options, which reach each jar's JMH as they were typed: the values of each, by name.
 */
public record JmhArguments(Map<String, List<String>> given) {
  List<String> words() {
    return given.entrySet().stream()
        .flatMap(option -> option.getValue().stream().map(value -> option.getKey() + "=" + value))
        .toList();
  }

  public List<String> params() {
    return given.getOrDefault("-p", List.of());
  }

  /** The first option that means nothing to the suites. */
  public Optional<String> onlyForJars() {
    return given.keySet().stream().filter(name -> !name.equals("-p")).findFirst();
  }

  /** Those among the parameters and JVM flags, which JMH prints before each fork. */
  Secrets secrets() {
    return Secrets.NONE.andCommand(words());
  }
}
