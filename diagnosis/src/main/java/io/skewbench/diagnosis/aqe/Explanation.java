package io.skewbench.diagnosis.aqe;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Everything that stood in the way of a split, the most basic first. */
public record Explanation(List<Cause> causes) {

  /**
   * One obstacle.
   *
   * @param message whole sentences
   * @param settings what removes it; empty when no setting does
   */
  public record Cause(Reason reason, String message, Map<String, String> settings) {
    Cause(Reason reason, String message) {
      this(reason, message, Map.of());
    }
  }

  public List<Reason> reasons() {
    return causes.stream().map(Cause::reason).toList();
  }

  /** The settings that together remove every obstacle; empty if one of them needs a rewrite. */
  @JsonProperty(access = JsonProperty.Access.READ_ONLY)
  public SortedMap<String, String> settings() {
    SortedMap<String, String> settings = new TreeMap<>();
    if (causes.stream().noneMatch(cause -> cause.settings().isEmpty())) {
      causes.forEach(cause -> settings.putAll(cause.settings()));
    }
    return settings;
  }

  /** The causes and then the settings, as one paragraph. */
  public String text() {
    String why = causes.stream().map(Cause::message).collect(joining(" "));
    return settings().isEmpty()
        ? why
        : settings().entrySet().stream()
            .map(setting -> setting.getKey() + "=" + setting.getValue())
            .collect(joining(", ", why + " Set ", "."));
  }
}
