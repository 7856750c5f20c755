package io.skewbench.verdict.jmh;

import static java.util.Objects.requireNonNull;

import io.skewbench.core.Refusal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads JMH's {@code csv} and {@code scsv}, also after a spreadsheet has saved them. */
final class JmhCsv {
  private static final int MOST_LINES_ABOVE_HEADER = 20;
  private static final Pattern HEADER =
      Pattern.compile("(?i)(?:^|[,;\\t|])[\" ]*mode[\" ]*([,;\\t|])|([,;\\t|])[\" ]*mode[\" ]*$");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
  private static final Pattern THOUSANDS_OR_DECIMALS = Pattern.compile("[1-9]\\d{0,2},\\d{3}");
  private static final String PARAM = "param:";

  /** The units of secondary scores that JMH sums over iterations. */
  private static final Set<String> SUMMED = Set.of("#", "counts", "ms");

  private final Path file;
  private final CSVFormat format;
  private final List<String> header;
  private final List<String> columns;
  private long line;

  private JmhCsv(Path file, String headerLine, String separator, long line) throws IOException {
    this.file = file;
    this.line = line;
    format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(separator)
            .setIgnoreSurroundingSpaces(true)
            .setTrim(true)
            .get();
    header = format.parse(new StringReader(headerLine)).getRecords().get(0).toList();
    columns = header.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
  }

  static List<JmhResult> read(Path file, BufferedReader text) throws IOException {
    for (int number = 1; number <= MOST_LINES_ABOVE_HEADER; number++) {
      String line = Objects.requireNonNullElse(text.readLine(), "");
      Matcher mode = HEADER.matcher(line);
      if (mode.find()) {
        try {
          return new JmhCsv(file, line, mode.group(mode.group(1) != null ? 1 : 2), number)
              .rows(text);
        } catch (UncheckedIOException e) {
          throw new Refusal(
              file
                  + " is truncated or has a stray quote, counting lines from the header: "
                  + requireNonNull(e.getCause()).getMessage()
                  + "; copy or measure it again",
              e);
        }
      }
    }
    throw new Refusal(
        file
            + ", line 1: neither JSON nor CSV with JMH's header; run JMH with -rf json and give that file");
  }

  private List<JmhResult> rows(Reader text) throws IOException {
    Stream.of("benchmark", "mode", "score", "unit").forEach(this::require);
    long headerLine = line;
    List<JmhResult> results = new ArrayList<>();
    Map<BenchmarkId, Map<String, JmhMetric>> secondary = new HashMap<>();
    CSVParser parser = format.parse(text);
    for (CSVRecord row : parser) {
      line = headerLine + parser.getCurrentLineNumber();
      if (row.stream().allMatch(String::isEmpty) || row.toList().equals(header)) {
        continue;
      }
      if (row.size() < header.size()
          || row.stream().skip(header.size()).anyMatch(cell -> !cell.isEmpty())) {
        throw refusal(
            "the row has "
                + row.size()
                + " cells and the header "
                + header.size()
                + "; it is truncated or edited, so copy or measure it again");
      }
      String[] name = cell(row, "benchmark").split(":", 2);
      BenchmarkId id = id(name[0], row);
      String unit = cell(row, "unit");
      double score = number(row, "score");
      Map<String, JmhMetric> ofBenchmark = secondary.computeIfAbsent(id, key -> new TreeMap<>());
      if (name.length == 1) {
        results.add(JmhResult.of(id, JmhMetric.ofScore(unit, score), ofBenchmark));
      } else {
        double iterations = SUMMED.contains(unit) ? count(row, "samples") : 1;
        ofBenchmark.put(name[1], JmhMetric.ofScore(unit, score / iterations));
      }
    }
    return results;
  }

  private BenchmarkId id(String benchmark, CSVRecord row) {
    Map<String, String> params = new TreeMap<>();
    for (int column = 0; column < columns.size(); column++) {
      if (columns.get(column).startsWith(PARAM) && !row.get(column).isEmpty()) {
        params.put(header.get(column).substring(PARAM.length()).strip(), row.get(column));
      }
    }
    try {
      return new BenchmarkId(
          benchmark, JmhMode.withId(cell(row, "mode")), params, count(row, "threads"));
    } catch (IllegalArgumentException e) {
      throw refusal(e.getMessage() + "; correct or remove the row");
    }
  }

  private int count(CSVRecord row, String column) {
    return columns.contains(column) ? Math.max(1, (int) number(row, column)) : 1;
  }

  /** JMH writes its locale's decimal mark; of a comma and a point, the later one is that mark. */
  private double number(CSVRecord row, String column) {
    String text = cell(row, column);
    if (text.matches("NaN|[-+]?(INF|Infinity)")) {
      return Double.NaN;
    }
    if (THOUSANDS_OR_DECIMALS.matcher(text).matches() && !format.getDelimiterString().equals(";")) {
      throw refusal(
          "the comma in '"
              + text
              + "' may mark decimals or thousands; save numbers without separators");
    }
    boolean decimalComma =
        text.lastIndexOf(',') > text.lastIndexOf('.') && text.indexOf(',') == text.lastIndexOf(',');
    String plain = decimalComma ? text.replace(".", "").replace(',', '.') : text.replace(",", "");
    if (!NUMBER.matcher(plain).matches()) {
      throw refusal("the " + column + " '" + text + "' is not a number; correct or remove the row");
    }
    return Double.parseDouble(plain);
  }

  private String cell(CSVRecord row, String column) {
    return row.get(columns.indexOf(column));
  }

  private void require(String column) {
    if (!columns.contains(column)) {
      throw refusal("the header has no '" + column + "' column; give a file that JMH wrote");
    }
  }

  private Refusal refusal(String cause) {
    return new Refusal(file + ", line " + line + ": " + cause);
  }
}
