package io.skewbench.spark.input;

import io.skewbench.core.Refusal;
import io.skewbench.spark.internals.Driver;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
 * Parquet, ORC, CSV or JSON Lines, told apart by content: a file, a partitioned folder, a glob or
 * any URI that Spark reads. A malformed row fails the job that meets it; run jobs inside {@link
 * #reading} to have that explained.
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
    return functions.col("`" + name.replace("`", "``") + "`");
  }

  private static Dataset<Row> read(
      SparkSession spark, String pathOrUri, boolean inferTypes, Predicate<StructType> enough) {
    String before = spark.conf().get(INFER_PARTITION_TYPES);
    spark.conf().set(INFER_PARTITION_TYPES, false);
    try {
      TableFiles files = TableFiles.find(pathOrUri, Driver.hadoopConf(spark));
      return reading(pathOrUri, () -> open(spark, files, inferTypes, enough));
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

  private static Dataset<Row> open(
      SparkSession spark, TableFiles files, boolean inferTypes, Predicate<StructType> enough) {
    Dataset<Row> table;
    Predicate<String> untyped = files::isPartitionedBy;
    if (files.startsWith("PAR1")) {
      table = spark.read().parquet(files.path());
    } else if (isOrc(files)) {
      table = spark.read().orc(files.path());
    } else {
      String text = files.text();
      if (text.stripLeading().startsWith("{")) {
        table = json(spark, files, text, inferTypes, enough);
      } else if (Pattern.compile("\\s*\\[\\s*[{\\]]").matcher(text).lookingAt()) {
        throw new Refusal(
            files.name() + " is a JSON array; write one object a line, as jq -c '.[]' does");
      } else if (text.lines().skip(1).limit(3).anyMatch(line -> line.startsWith("{\""))) {
        throw new Refusal(files.name() + " has text above its JSON lines; remove it");
      } else {
        table = CsvTable.read(spark, files, text);
        untyped = column -> true;
      }
    }
    if (table.inputFiles().length == 0) {
      throw new Refusal(
          "%s keeps its files in folders not named COLUMN=VALUE; give a glob, such as %<s/*"
              .formatted(files.path()));
    }
    return inferTypes
        ? TextTypes.infer(table, Stream.of(table.columns()).filter(untyped).toList())
        : table;
  }

  /** A CSV header may start with these three letters too, but holds no NUL. */
  private static boolean isOrc(TableFiles files) {
    return files.startsWith("ORC")
        && IntStream.range(0, files.head().limit()).anyMatch(i -> files.head().get(i) == 0);
  }

  private static Dataset<Row> json(
      SparkSession spark,
      TableFiles files,
      String text,
      boolean inferTypes,
      Predicate<StructType> enough) {
    DataFrameReader reader =
        spark.read().option("mode", "FAILFAST").option("primitivesAsString", !inferTypes);
    if (!inferTypes) {
      List<String> lines = text.lines().filter(line -> !line.isBlank()).toList();
      StructType schema = reader.json(spark.createDataset(lines, Encoders.STRING())).schema();
      if (enough.test(schema)) {
        return reader.schema(schema).json(files.path());
      }
    }
    return reader.json(files.path());
  }
}
