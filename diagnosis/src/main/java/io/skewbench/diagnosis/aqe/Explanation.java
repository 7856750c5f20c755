package io.skewbench.diagnosis.aqe;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Everything that stood in the way of a split, the most basic first. */
public record Explanation(List<Cause> causes) {
  /**
   * One obstacle with its figures.
   *
   * @param left whether it lies on the join's left side, if it lies on a side
   * @param operator the name of the operator that is in the way, if one is
   * @param found the size, ratio or count that failed a test
   * @param limit what the test asked for
   * @param settings what removes it; empty when no setting does
   */
  public record Cause(
      Obstacle obstacle,
      boolean left,
      String operator,
      double found,
      double limit,
      Map<String, String> settings) {
    static Cause of(Obstacle obstacle) {
      return of(obstacle, 0, 0);
    }

    static Cause of(Obstacle obstacle, double found, double limit) {
      return new Cause(obstacle, false, "", found, limit, Map.of());
    }

    static Cause at(Obstacle obstacle, boolean left, String operator) {
      return new Cause(obstacle, left, operator, 0, 0, Map.of());
    }

    Cause removedBy(String key, String value) {
      return new Cause(obstacle, left, operator, found, limit, Map.of(key, value));
    }
  }

  public List<Reason> reasons() {
    return causes.stream().map(cause -> cause.obstacle().reason()).distinct().toList();
  }

  /** The settings that together remove every obstacle; empty if one of them needs a rewrite. */
  public SortedMap<String, String> settings() {
    SortedMap<String, String> settings = new TreeMap<>();
    if (causes.stream().noneMatch(cause -> cause.settings().isEmpty())) {
      causes.forEach(cause -> settings.putAll(cause.settings()));
    }
    return settings;
  }
}
