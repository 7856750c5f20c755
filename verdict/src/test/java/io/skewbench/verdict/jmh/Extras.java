package io.skewbench.verdict.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Public data that is not part of the project. A test that asks for it is skipped without it. */
public final class Extras {
  private Extras() {}

  public static Path file(String name) {
    String folder = System.getProperty("skewbench.extras", "");
    assumeFalse(folder.isEmpty(), "skewbench.extras is not set");
    return Path.of(folder, name);
  }

  /** The benchmarks at even (0) or odd (1) places in the file, each as forks by iterations. */
  public static List<double[][]> noise(int half) throws IOException {
    Map<String, List<double[]>> forks = new LinkedHashMap<>();
    try (CSVParser rows =
        CSVParser.parse(
            file("noise/forks.csv"), UTF_8, CSVFormat.DEFAULT.builder().setHeader().get())) {
      for (CSVRecord row : rows) {
        forks
            .computeIfAbsent(row.get("benchmark"), name -> new ArrayList<>())
            .add(row.stream().skip(2).mapToDouble(Double::parseDouble).toArray());
      }
    }
    List<double[][]> all =
        forks.values().stream().map(benchmark -> benchmark.toArray(double[][]::new)).toList();
    return IntStream.range(0, all.size())
        .filter(place -> place % 2 == half)
        .mapToObj(all::get)
        .toList();
  }
}
