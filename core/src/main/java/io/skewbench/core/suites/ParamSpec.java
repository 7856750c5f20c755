package io.skewbench.core.suites;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One parameter of a suite.
 *
 * @param baseline the value that others are compared with; null for a scenario, which is held fixed
 * @param defaults the default grid
 * @param full the grid of the full profile
 * @param choices the words it accepts, whatever its kind
 * @param ignoredWhen {@code name=value} conditions, any of which makes it irrelevant
 */
public record ParamSpec(
    String name,
    String about,
    Kind kind,
    @Nullable String baseline,
    List<String> defaults,
    List<String> full,
    List<String> choices,
    List<String> ignoredWhen) {

  /** The value that leaves a parameter to the suite, which fits it to the profile. */
  public static final String AUTO = "auto";

  public boolean treatment() {
    return baseline != null;
  }

  /** The value it has in the baseline, and wherever it is ignored. */
  public String resting() {
    return baseline != null ? baseline : defaults.get(0);
  }

  public boolean ignoredIn(Map<String, String> params) {
    return params.entrySet().stream()
        .anyMatch(param -> ignoredWhen.contains(param.getKey() + "=" + param.getValue()));
  }
}
