package io.skewbench.views.charts;

import io.skewbench.core.metrics.Unit;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Series over the same steps.
 *
 * @param places each step's own number, if they are drawn to scale and not evenly
 * @param logPlaces whether that scale is logarithmic
 * @param least the lowest value, if the values' axis is logarithmic
 * @param marks a few words above some of the steps, by their index
 */
public record Lines(
    String stepTitle,
    List<String> steps,
    Scale scale,
    List<Series> series,
    @Nullable List<Double> places,
    boolean logPlaces,
    @Nullable Double least,
    Map<Integer, String> marks)
    implements Chart {
  /** Numbers that span this factor get a logarithmic axis. */
  private static final double DECADES = 50;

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
    DoubleSummaryStatistics values = values(series);
    Lines lines =
        new Lines(
            stepTitle,
            steps,
            Scale.of(unit, Math.max(0, values.getMax())),
            series,
            null,
            false,
            null,
            Map.of());
    return spansDecades(values) ? lines.logarithmic() : lines;
  }

  /** With the steps at these numbers, which ascend, instead of evenly spaced. */
  public Lines at(List<Double> numbers) {
    return new Lines(
        stepTitle,
        steps,
        scale,
        series,
        numbers,
        spansDecades(numbers.stream().mapToDouble(number -> number).summaryStatistics()),
        least,
        marks);
  }

  public Lines marked(Map<Integer, String> words) {
    return new Lines(stepTitle, steps, scale, series, places, logPlaces, least, words);
  }

  /** With equal percentages equally far apart, unless a value is zero. */
  Lines logarithmic() {
    double lowest = values(series).getMin();
    return lowest > 0
        ? new Lines(stepTitle, steps, scale, series, places, logPlaces, lowest, marks)
        : this;
  }

  private static DoubleSummaryStatistics values(List<Series> series) {
    return series.stream()
        .flatMap(line -> line.points().stream())
        .flatMapToDouble(point -> DoubleStream.of(point.low(), point.high()))
        .filter(Double::isFinite)
        .summaryStatistics();
  }

  private static boolean spansDecades(DoubleSummaryStatistics numbers) {
    return numbers.getMin() > 0 && numbers.getMax() >= DECADES * numbers.getMin();
  }
}
