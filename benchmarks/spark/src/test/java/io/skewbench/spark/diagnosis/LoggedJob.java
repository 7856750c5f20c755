package io.skewbench.spark.diagnosis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/** Runs a job in a context of its own, for the event log that it leaves. */
final class LoggedJob {
  private static final Map<String, String> DEFAULTS =
      Map.ofEntries(
          Map.entry("spark.master", "local[2,2]"),
          Map.entry("spark.app.name", "logged"),
          Map.entry("spark.ui.enabled", "false"),
          Map.entry("spark.driver.host", "127.0.0.1"),
          Map.entry("spark.driver.bindAddress", "127.0.0.1"),
          Map.entry("spark.eventLog.enabled", "true"),
          Map.entry("spark.eventLog.compress", "false"),
          Map.entry("spark.eventLog.rolling.enabled", "false"),
          Map.entry("spark.sql.shuffle.partitions", "10"),
          Map.entry("spark.sql.autoBroadcastJoinThreshold", "-1"),
          Map.entry("spark.sql.adaptive.coalescePartitions.enabled", "false"));

  private LoggedJob() {}

  /** Gives the log's file or directory. */
  static Path run(Path scratch, Map<String, String> settings, Consumer<SparkSession> job)
      throws IOException {
    Path logs = Files.createTempDirectory(scratch, "logs");
    SparkConf conf =
        new SparkConf(false)
            .set("spark.eventLog.dir", logs.toUri().toString())
            .set("spark.sql.warehouse.dir", scratch.resolve("warehouse").toUri().toString());
    DEFAULTS.forEach(conf::set);
    settings.forEach(conf::set);
    SparkSession spark = SparkSession.builder().config(conf).getOrCreate();
    try {
      job.accept(spark);
    } finally {
      spark.stop();
    }
    try (Stream<Path> files = Files.list(logs)) {
      return files.filter(file -> !file.toString().endsWith(".crc")).findFirst().orElseThrow();
    }
  }

  /**
   * Defines {@code orders}, whose rows that meet a condition are all for course 7, and {@code
   * courses}.
   */
  static void tables(SparkSession spark, String hot, long pauseMillis) {
    spark
        .range(0, 120_000, 1, 4)
        .selectExpr(
            "id",
            "if(" + hot + ", 7, pmod(hash(id), 1000)) AS course_id",
            "xxhash64(id) AS a",
            "xxhash64(id, 1) AS b",
            "xxhash64(id, 2) AS c",
            "xxhash64(id, 3) AS d")
        .createOrReplaceTempView("orders");
    spark
        .range(0, 1000, 1, 2)
        .selectExpr("cast(id AS int) AS course", "id * 3 AS price")
        .createOrReplaceTempView("courses");
    pausing(spark, pauseMillis);
  }

  /** So that tiny data can stand for a slow task, {@code pause(id, x)} sleeps where the id is 0. */
  static void pausing(SparkSession spark, long pauseMillis) {
    UDF2<Long, Long, Long> pause =
        (id, value) -> {
          if (id != null && id == 0) {
            Thread.sleep(pauseMillis);
          }
          return value;
        };
    spark.udf().register("pause", functions.udf(pause, DataTypes.LongType).asNondeterministic());
  }

  static void execute(SparkSession spark, String sql) {
    spark.sql(sql).write().format("noop").mode("overwrite").save();
  }
}
