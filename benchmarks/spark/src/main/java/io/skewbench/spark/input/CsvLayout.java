package io.skewbench.spark.input;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import io.skewbench.core.Refusal;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a CSV file is written: the one separator under which its first lines form a table, by the
 * parser that Spark will use.
 *
 * @param escape what precedes a quote inside quotes: a quote, or a backslash as Spark writes it
 * @param padded whether a space follows each separator
 * @param rows the first lines, header included
 */
record CsvLayout(char separator, char escape, boolean padded, List<List<String>> rows) {
  /** Stands for an empty, unquoted field, so that {@code ""} can stay the empty string. */
  static final String NULL = "\0";

  static final int LONGEST_FIELD = 1 << 20;

  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final String END = "\uFFFF";

  /**
   * @param whole whether {@code text} is all of the file
   */
  static CsvLayout of(String name, String text, boolean whole) {
    String lines = text.replaceAll("\r\n?", "\n");
    if (lines.isBlank()) {
      throw new Refusal(name + " has no header line in its first MiB; give a CSV file with one");
    }
    List<CsvLayout> readings = new ArrayList<>();
    for (char separator : SEPARATORS) {
      if (separator == ',' || lines.indexOf(separator) >= 0) {
        parse(lines, separator, '"', whole)
            .or(() -> parse(lines, separator, '\\', whole))
            .ifPresent(readings::add);
      }
    }
    CsvLayout best =
        readings.stream()
            .max(
                Comparator.comparing((CsvLayout layout) -> layout.isTable() && layout.width() > 1)
                    .thenComparing(layout -> Math.max(layout.width(), layout.usualWidth())))
            .orElseThrow(
                () ->
                    new Refusal(
                        name
                            + " has a quote that is not closed, or a lone one inside quotes; close"
                            + " it or write it twice"));
    if (best.width() > 1
        && readings.stream().filter(r -> r.isTable() && r.width() == best.width()).count() > 1) {
      throw new Refusal(
          name + " splits equally well at two separators; put its fields in double quotes");
    }
    best.check(name);
    return best;
  }

  List<String> header() {
    return rows.get(0);
  }

  boolean hasLineBreakInField() {
    return rows.stream().flatMap(List::stream).anyMatch(field -> field.contains("\n"));
  }

  static boolean isBlank(String field) {
    return field.equals(NULL) || field.isBlank();
  }

  private int width() {
    return header().size();
  }

  private boolean isTable() {
    return rows.stream().allMatch(row -> row.size() == width());
  }

  private int usualWidth() {
    return rows.stream().map(List::size).sorted().toList().get(rows.size() / 2);
  }

  private void check(String name) {
    boolean titleInCells =
        header().stream().skip(1).allMatch(CsvLayout::isBlank)
            && rows.stream().anyMatch(row -> row.stream().skip(1).anyMatch(f -> !isBlank(f)));
    if (titleInCells || width() != usualWidth()) {
      throw new Refusal(
          ("%s starts with '%s', which does not name the %d fields of its rows; make the header the"
                  + " first line, with no title or comment above it")
              .formatted(name, show(header()), usualWidth()));
    }
    for (List<String> row : rows) {
      if (row.size() != width()) {
        throw new Refusal(
            "%s has %d fields in its header but %d in the row '%s'; mend or remove that row"
                .formatted(name, width(), row.size(), show(row)));
      }
    }
    if (rows.stream().skip(1).anyMatch(header()::equals) && width() > 1) {
      throw new Refusal(name + " repeats its header among the rows; remove the repeats");
    }
  }

  private String show(List<String> row) {
    return ReadErrors.shorten(String.join(String.valueOf(separator), row).replace(NULL, ""));
  }

  private static Optional<CsvLayout> parse(
      String lines, char separator, char escape, boolean whole) {
    String[] names =
        lines.stripLeading().lines().findFirst().orElse("").split(Pattern.quote("" + separator));
    boolean padded =
        names.length > 1 && Stream.of(names).skip(1).allMatch(name -> name.startsWith(" "));
    CsvParserSettings settings = new CsvParserSettings();
    settings.getFormat().setDelimiter(separator);
    settings.getFormat().setQuoteEscape(escape);
    settings.getFormat().setLineSeparator("\n");
    settings.setCommentProcessingEnabled(false);
    settings.setIgnoreLeadingWhitespaces(padded);
    settings.setIgnoreTrailingWhitespaces(false);
    settings.setNullValue(NULL);
    settings.setEmptyValue("");
    settings.setMaxCharsPerColumn(-1);
    settings.setMaxColumns(20_480);
    settings.setReadInputOnSeparateThread(false);
    settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.RAISE_ERROR);
    List<String[]> parsed;
    try {
      parsed = new CsvParser(settings).parseAll(new StringReader(lines + "\n" + END));
    } catch (TextParsingException notThisLayout) {
      return Optional.empty();
    }
    // The parser lets an open quote run to the end, where it swallows the marker.
    if (whole && !parsed.get(parsed.size() - 1)[0].equals(END)) {
      return Optional.empty();
    }
    List<List<String>> rows =
        parsed.subList(0, parsed.size() - 1).stream()
            .filter(row -> row.length > 1 || !isBlank(row[0]))
            .map(List::of)
            .toList();
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(new CsvLayout(separator, escape, padded, rows));
  }
}
