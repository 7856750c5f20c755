package io.skewbench.spark.input;

import io.skewbench.core.Refusal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** CSV as columns of text. A row with too few or too many fields fails the job that reads it. */
final class CsvTable {
  /** Spark's default split: a smaller file loses little by being read in one task. */
  private static final long SPLIT_BYTES = 128L << 20;

  private CsvTable() {}

  static Dataset<Row> read(SparkSession spark, TableFiles original, FileHead head) {
    CsvLayout layout = head.csv();
    TableFiles files = PlainCopy.unlessPlain(original, head.charset(), layout.above() > 0);
    String text = head.text();
    List<String> header = layout.header();
    List<String> names = names(head.name(), header);
    boolean compareHeaders = !files.alone();
    if (compareHeaders && Set.copyOf(header).size() < header.size()) {
      throw new Refusal(head.name() + " has several columns without a name; name them");
    }
    StructType schema = new StructType();
    for (String name : compareHeaders ? header : names) {
      schema = schema.add(name, DataTypes.StringType);
    }
    boolean seenAll = files.alone() && head.whole();
    // Only the line-by-line reader copes with line endings that change within a file.
    boolean mixedEndings = text.contains("\r\n") && text.replace("\r\n", "").contains("\n");
    boolean inCaseOfBreaks = !seenAll && !mixedEndings && files.first().getLen() < SPLIT_BYTES;
    boolean multiLine = layout.hasLineBreakInField() || inCaseOfBreaks;
    Dataset<Row> table =
        files
            .reader(spark)
            .schema(schema)
            .option("header", true)
            .option("enforceSchema", !compareHeaders)
            .option("sep", String.valueOf(layout.separator()))
            .option("escape", String.valueOf(layout.escape()))
            .option("ignoreLeadingWhiteSpace", layout.padded())
            .option("nullValue", CsvLayout.NULL)
            .option("maxCharsPerColumn", CsvLayout.LONGEST_FIELD)
            .option("unescapedQuoteHandling", "RAISE_ERROR")
            .option("mode", "FAILFAST")
            // With pruning, Spark does not count a row's fields.
            .option("columnPruning", false)
            .option("multiLine", multiLine)
            .csv(files.paths());
    if (compareHeaders) {
      for (int i = 0; i < names.size(); i++) {
        table = table.withColumnRenamed(header.get(i), names.get(i));
      }
    }
    if (inCaseOfBreaks && !layout.hasLineBreakInField()) {
      table = table.where(noSwallowedRows(UserTable.column(names.get(names.size() - 1))));
    }
    // A spreadsheet saves an empty row as bare separators.
    return table.where(
        functions
            .coalesce(names.stream().map(UserTable::column).toArray(Column[]::new))
            .isNotNull());
  }

  /** The parser lets an open quote in the last field take the rest of the file, without a word. */
  private static Column noSwallowedRows(Column last) {
    Column fault = functions.concat(functions.lit(ReadErrors.OPEN_QUOTE), last.substr(1, 80));
    return functions
        .when(last.endsWith("\n"), functions.raise_error(fault).cast("boolean"))
        .otherwise(true);
  }

  private static List<String> names(String file, List<String> header) {
    List<String> names = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (String field : header) {
      String name = CsvLayout.isBlank(field) ? "_c" + names.size() : field.strip();
      if (!seen.add(name.toLowerCase(Locale.ROOT))) {
        throw new Refusal(
            "%s has two columns named '%s'; start it with a header of distinct names"
                .formatted(file, ReadErrors.shorten(name)));
      }
      names.add(name);
    }
    return names;
  }
}
