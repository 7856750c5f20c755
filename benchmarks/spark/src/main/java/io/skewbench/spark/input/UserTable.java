package io.skewbench.spark.input;

import io.skewbench.core.Refusal;
import io.skewbench.core.hotkeys.KeyScan;
import io.skewbench.spark.internals.Driver;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;

/**
 * A table of the user's: one in a catalog, a Delta or Iceberg folder, or Parquet, ORC, CSV or JSON
 * Lines told apart by content, as a file, a folder, a glob or any URI that Spark reads. A malformed
 * row fails the job that meets it; run jobs inside {@link #reading} to have that explained.
 */
public final class UserTable {
  private static final String INFER_PARTITION_TYPES =
      "spark.sql.sources.partitionColumnTypeInference.enabled";

  private UserTable() {}

  /**
   * Opens the table.
   *
   * @param inferTypes whether CSV and partition values become numbers or booleans where a whole
   *     column is plainly so, at the cost of a pass over it; 007 stays text either way
   * @throws Refusal if it cannot be read
   */
  public static Dataset<Row> read(SparkSession spark, String pathOrUri, boolean inferTypes) {
    return read(spark, pathOrUri, inferTypes, schema -> false);
  }

  /**
   * Reads without types and, where it can, without a pass over the data: JSON takes its columns
   * from the first lines if those are {@code enough}.
   */
  public static Dataset<Row> glance(
      SparkSession spark, String pathOrUri, Predicate<StructType> enough) {
    return read(spark, pathOrUri, false, enough);
  }

  /** Runs jobs over the table, turning a failure that is the data's fault into a refusal. */
  public static <T> T reading(String pathOrUri, Supplier<T> jobs) {
    try {
      return jobs.get();
    } catch (Exception failure) {
      // Exception, since Spark throws checked ones that Scala does not declare.
      Optional<Refusal> refusal =
          failure instanceof Refusal ? Optional.empty() : ReadErrors.explain(pathOrUri, failure);
      if (refusal.isPresent()) {
        throw refusal.get();
      }
      throw failure;
    }
  }

  /** The top-level column of exactly this name, whatever characters it holds. */
  public static Column column(String name) {
    return functions.col(quoted(name));
  }

  static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  private static Dataset<Row> read(
      SparkSession spark, String pathOrUri, boolean inferTypes, Predicate<StructType> enough) {
    String before = spark.conf().get(INFER_PARTITION_TYPES);
    spark.conf().set(INFER_PARTITION_TYPES, false);
    try {
      if (KeyScan.isTableName(pathOrUri)) {
        return named(spark, pathOrUri);
      }
      Configuration hadoop = Driver.hadoopConf(spark);
      Path path = new Path(pathOrUri);
      FileSystem fs = path.getFileSystem(hadoop);
      Optional<TableFormat> format = TableFormat.of(fs, path);
      if (format.isPresent()) {
        return format.get().read(spark, fs, fs.makeQualified(path));
      }
      TableFiles files = TableFiles.find(pathOrUri, hadoop);
      FileHead head =
          FileHead.of(
              files.first().getPath(),
              hadoop,
              Charset.forName(spark.conf().get(KeyScan.ENCODING, "UTF-8")));
      return reading(pathOrUri, () -> open(spark, files, head, inferTypes, enough));
    } catch (Refusal refusal) {
      throw refusal;
    } catch (Exception | AssertionError failure) {
      // Spark 3.5 asserts that partition folders agree.
      throw new Refusal(
          "cannot read %s (%s); %s"
              .formatted(
                  pathOrUri,
                  ReadErrors.rootCause(failure),
                  failure instanceof AnalysisException
                      ? "give one table's files, or a glob that matches them"
                      : "check the path and its permissions; a remote store may need --spark-home"));
    } finally {
      spark.conf().set(INFER_PARTITION_TYPES, before);
    }
  }

  private static Dataset<Row> named(SparkSession spark, String name) {
    try {
      return spark.table(name);
    } catch (Exception e) {
      throw new Refusal(
          "%s is no file here, and no table that Spark can read (%s); check the path, or give the catalog's settings and jars; Hive's come with --spark-home"
              .formatted(name, ReadErrors.rootCause(e).replaceFirst("\\. .*", "")),
          e);
    }
  }

  private static Dataset<Row> open(
      SparkSession spark,
      TableFiles files,
      FileHead head,
      boolean inferTypes,
      Predicate<StructType> enough) {
    Dataset<Row> table;
    Predicate<String> untyped = files.partitionColumns()::contains;
    if (head.isParquet() || head.isOrc()) {
      table = (head.isOrc() ? ColumnarTable.ORC : ColumnarTable.PARQUET).read(spark, files);
    } else {
      String text = head.text();
      if (text.stripLeading().startsWith("{")) {
        table =
            json(
                spark,
                PlainCopy.unlessPlain(files, head.charset(), false),
                text,
                inferTypes,
                enough);
      } else if (Pattern.compile("\\s*\\[\\s*[{\\]]").matcher(text).lookingAt()) {
        throw new Refusal(
            head.name() + " is a JSON array; write one object a line, as jq -c '.[]' does");
      } else if (text.lines().skip(1).limit(3).anyMatch(line -> line.startsWith("{\""))) {
        throw new Refusal(head.name() + " has text above its JSON lines; remove it");
      } else {
        table = CsvTable.read(spark, files, head);
        untyped = column -> true;
      }
    }
    return inferTypes
        ? TextTypes.infer(table, Stream.of(table.columns()).filter(untyped).toList())
        : table;
  }

  private static Dataset<Row> json(
      SparkSession spark,
      TableFiles files,
      String text,
      boolean inferTypes,
      Predicate<StructType> enough) {
    DataFrameReader reader =
        files.reader(spark).option("mode", "FAILFAST").option("primitivesAsString", !inferTypes);
    if (!inferTypes) {
      List<String> lines = text.lines().filter(line -> !line.isBlank()).toList();
      StructType schema = reader.json(spark.createDataset(lines, Encoders.STRING())).schema();
      if (enough.test(schema)) {
        return reader.schema(schema).json(files.paths());
      }
    }
    return reader.json(files.paths());
  }
}
