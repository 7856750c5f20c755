package io.skewbench.core;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Every way to pick one value for each name. It needs only the JDK, so it also runs beside a user's
 * jar.
 */
public final class Combinations {
  private Combinations() {}

  /** The last name varies fastest. Empty if there would be more than {@code most}. */
  public static Optional<List<Map<String, String>>> of(
      Map<String, ? extends Collection<String>> values, int most) {
    List<Map<String, String>> points = List.of(Map.of());
    for (Map.Entry<String, ? extends Collection<String>> axis : values.entrySet()) {
      if ((long) points.size() * axis.getValue().size() > most) {
        return Optional.empty();
      }
      List<Map<String, String>> wider = new ArrayList<>();
      for (Map<String, String> point : points) {
        for (String value : axis.getValue()) {
          Map<String, String> extended = new TreeMap<>(point);
          extended.put(axis.getKey(), value);
          wider.add(extended);
        }
      }
      points = wider;
    }
    return Optional.of(points);
  }
}
