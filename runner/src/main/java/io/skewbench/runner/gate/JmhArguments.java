package io.skewbench.runner.gate;

import io.skewbench.core.secrets.Secrets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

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
    Map<String, String> settings = new HashMap<>();
    given.forEach(
        (name, values) ->
            values.stream()
                .flatMap(
                    value -> name.equals("-p") ? Stream.of(value) : Stream.of(value.split("\\s+")))
                .map(word -> word.split("=", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> settings.put(pair[0], pair[1])));
    return new Secrets(settings);
  }
}
