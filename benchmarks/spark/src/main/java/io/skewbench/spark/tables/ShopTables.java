package io.skewbench.spark.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.skewbench.core.forks.Generation;
import io.skewbench.datagen.tables.Column;
import io.skewbench.datagen.tables.Shop;
import io.skewbench.datagen.tables.Table;
import io.skewbench.harness.fork.ThisFork;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * The shop's tables in the data cache, for a session to read.
 *
 * @param mappers the files of {@code cart} and {@code pay}; with {@link #ONE_MAPPER_A_FILE}, their
 *     mappers
 */
public record ShopTables(Shop shop, int mappers) {
  /**
   * Spark otherwise packs small files by core count, and a mapper's block is the least that AQE can
   * split off.
   */
  public static final Map<String, String> ONE_MAPPER_A_FILE =
      Map.of("spark.sql.files.openCostInBytes", "64g", "spark.sql.files.maxPartitionBytes", "64g");

  /** Makes the table a view of its own name, writing it first if the cache lacks it. */
  public void register(SparkSession session, Table table) throws IOException {
    int files = table.name().equals("course") ? 1 : mappers;
    String spec = List.of(shop, files, table.signature()).toString();
    Path folder =
        new Path(
            ThisFork.settings().dataDir(),
            table.name() + "-" + table.rows() + "-" + UUID.nameUUIDFromBytes(spec.getBytes(UTF_8)));
    new TableWriter(session.sparkContext().hadoopConfiguration())
        .ensure(table, files, Generation.Format.parquet, folder);
    String schema =
        table.columns().stream()
            .map(column -> column.name() + (column instanceof Column.Text ? " STRING" : " BIGINT"))
            .collect(joining(", "));
    // Without globbing, so that brackets in a folder's name stay text.
    Dataset<Row> rows =
        session.read().option("__globPaths__", "false").schema(schema).parquet(folder.toString());
    rows.createOrReplaceTempView(table.name());
  }
}
