package io.skewbench.views.charts;

import io.skewbench.core.metrics.Unit;
import java.util.List;
import java.util.Map;

/** Series over the same evenly spaced steps. */
public record Lines(String stepTitle, List<String> steps, Scale scale, List<Series> series)
    implements Chart {

  /**
   * One line.
   *
   * @param points in the order of their steps; a step may have none
   */
  public record Series(String name, List<Point> points) {
    public static List<Series> of(Map<String, List<Point>> byName) {
      return byName.entrySet().stream()
          .map(line -> new Series(line.getKey(), line.getValue()))
          .toList();
    }
  }

  /** A value at the step with this index, with a whisker from {@code low} to {@code high}. */
  public record Point(int step, double value, double low, double high) {
    public static Point of(int step, double value) {
      return new Point(step, value, value, value);
    }
  }

  public static Lines of(String stepTitle, List<String> steps, Unit unit, List<Series> series) {
    double max =
        series.stream()
            .flatMap(line -> line.points().stream())
            .mapToDouble(Point::high)
            .max()
            .orElse(0);
    return new Lines(stepTitle, steps, Scale.of(unit, max), series);
  }
}
