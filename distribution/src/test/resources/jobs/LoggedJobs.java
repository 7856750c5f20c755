import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/**
 * Runs small jobs on real Spark, each in a context of its own, and keeps their event logs.
 * Arguments: a folder, then any number of JOB/CHANGE/RUN, each of which gets a folder under it.
 */
public final class LoggedJobs {
  private static final int ROWS = 600_000;
  private static Path data;

  public static void main(String[] args) throws Exception {
    Path folder = Path.of(args[0]);
    data = folder.resolve("data");
    if (!Files.exists(data)) {
      try (SparkSession spark = builder().getOrCreate()) {
        tables(spark, "usual", ROWS, 0);
        tables(spark, "more-data", ROWS * 13 / 10, 0);
        tables(spark, "less-data", ROWS * 7 / 10, 0);
        tables(spark, "hot-key", ROWS, 40);
      }
    }
    for (String run : List.of(args).subList(1, args.length)) {
      String[] parts = run.split("/");
      Path logs = Files.createDirectories(folder.resolve(parts[0]).resolve(parts[1]));
      SparkSession.Builder builder =
          builder()
              .appName(parts[0])
              .config("spark.eventLog.enabled", true)
              .config("spark.eventLog.dir", logs.toString());
      switch (parts[1]) {
        case "no-broadcast" -> builder.config("spark.sql.autoBroadcastJoinThreshold", -1);
        case "aqe-off" -> builder.config("spark.sql.adaptive.enabled", false);
        case "no-split" -> builder.config("spark.sql.adaptive.skewJoin.enabled", false);
        default -> {}
      }
      try (SparkSession spark = builder.getOrCreate()) {
        run(spark, parts[0], parts[1], folder.resolve("out").resolve("run" + parts[2]));
      }
    }
  }

  private static SparkSession.Builder builder() {
    return SparkSession.builder()
        .master("local[4]")
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.sql.warehouse.dir", data.resolveSibling("warehouse").toString());
  }

  /** Each version has rows of its own, as another day's tables would. */
  private static void tables(SparkSession spark, String version, int rows, int hotPercent)
      throws IOException {
    spark
        .sql(
            """
        SELECT id, IF(pmod(hash(id, 1), 100) < %d, 7, pmod(hash(id, '%s'), 20000)) AS customer,
               pmod(hash(id, 2), 1000) AS amount, hex(xxhash64(id)) AS note, pmod(id, 4) AS day
        FROM range(0, %d, 1, 2)"""
                .formatted(hotPercent, version, rows))
        .write()
        .partitionBy("day")
        .parquet(data.resolve(version + "/orders").toString());
    spark
        .sql("SELECT id AS customer, pmod(hash(id), 30) AS country FROM range(0, 20000, 1, 1)")
        .write()
        .parquet(data.resolve(version + "/customers").toString());
    Files.write(
        data.resolve(version + "/words.txt"),
        IntStream.range(0, rows / 3).mapToObj(line -> "word" + line * 31 % 5000).toList());
  }

  private static void run(SparkSession spark, String job, String change, Path out) {
    Path tables =
        data.resolve(
            Files.exists(data.resolve(change))
                ? change
                : job.equals("skewed") ? "hot-key" : "usual");
    if (!job.equals("rdd")) {
      for (String table : List.of("orders", "customers")) {
        spark.read().parquet(tables.resolve(table).toString()).createOrReplaceTempView(table);
      }
    }
    if (change.equals("read-twice")) {
      spark.table("orders").unionAll(spark.table("orders")).createOrReplaceTempView("orders");
    }
    String byCountry =
        "SELECT country, sum(amount) AS total FROM orders JOIN customers USING (customer) GROUP BY country";
    String ranked =
        "SELECT customer, %s row_number() OVER (PARTITION BY customer ORDER BY amount) AS place FROM orders %s";
    switch (job) {
      case "join" -> write(spark, byCountry, out.resolve("by_country"));
      case "sum" ->
          write(
              spark,
              "SELECT day, sum(id) AS total FROM orders "
                  + (change.equals("no-filter") ? "" : "WHERE amount < 100")
                  + " GROUP BY day",
              out.resolve("sums"));
      case "window" ->
          write(
              spark,
              ranked.formatted(change.equals("wider") ? "note," : "", ""),
              out.resolve("ranked"));
      case "recent" ->
          write(
              spark,
              ranked.formatted(
                  "",
                  switch (change) {
                    case "no-day-filter" -> "WHERE amount < 500";
                    case "no-amount-filter" -> "WHERE day >= 2";
                    default -> "WHERE day >= 2 AND amount < 500";
                  }),
              out.resolve("recent"));
      case "skewed" -> {
        spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
        spark.conf().set("spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes", "1m");
        spark.conf().set("spark.sql.adaptive.advisoryPartitionSizeInBytes", "1m");
        write(
            spark,
            "SELECT note, country FROM orders JOIN customers USING (customer)",
            out.resolve("notes"));
      }
      case "nightly" -> {
        // Side by side, so that the ids of statements and stages differ from run to run.
        List.of(
                CompletableFuture.runAsync(
                    () -> write(spark, byCountry, out.resolve("by_country"))),
                CompletableFuture.runAsync(
                    () ->
                        write(
                            spark,
                            "SELECT DISTINCT customer, day FROM orders",
                            out.resolve("visits"))),
                CompletableFuture.runAsync(
                    () ->
                        spark
                            .sql(
                                "SELECT id FROM orders WHERE amount > (SELECT avg(amount) FROM orders) ORDER BY note")
                            .write()
                            .format("noop")
                            .mode("overwrite")
                            .save()))
            .forEach(CompletableFuture::join);
        if (change.equals("throws")) {
          CompletableFuture.runAsync(
                  () -> spark.sql("SELECT raise_error('no') FROM orders").collect())
              .exceptionally(failure -> null)
              .join();
        }
      }
      default -> rdd(new JavaSparkContext(spark.sparkContext()), change);
    }
  }

  private static void write(SparkSession spark, String sql, Path out) {
    spark.sql(sql).write().mode("overwrite").parquet(out.toString());
  }

  private static void rdd(JavaSparkContext spark, String change) {
    Path lines = data.resolve((change.equals("more-data") ? change : "usual") + "/words.txt");
    JavaPairRDD<String, Integer> words =
        spark.textFile(lines.toString(), 4).mapToPair(word -> new Tuple2<>(word, 1));
    (change.equals("grouped")
            ? words.groupByKey().mapValues(ones -> 1)
            : words.reduceByKey(Integer::sum))
        .count();
  }
}
