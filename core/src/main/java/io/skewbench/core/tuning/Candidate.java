package io.skewbench.core.tuning;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.TreeMap;

/**
 * One way to run the user's query.
 *
 * @param conf settings on top of the user's own
 */
public record Candidate(String name, String sql, Map<String, String> conf) {
  /** The name of the query as it is, with the settings as they are. */
  public static final String YOURS = "yours";

  /** The same query under these settings, named for them. */
  public Candidate with(Map<String, String> settings) {
    Map<String, String> sorted = new TreeMap<>(settings);
    String shortName =
        sorted.entrySet().stream()
            .map(
                setting ->
                    setting.getKey().replaceFirst("^spark\\.(sql\\.)?(adaptive\\.skewJoin\\.)?", "")
                        + "="
                        + setting.getValue())
            .collect(joining(" "));
    return new Candidate(shortName, sql, sorted);
  }
}
