package io.skewbench.speed;

import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.functions.desc;

import io.skewbench.core.hotkeys.KeyScan;
import io.skewbench.spark.engine.SparkEngine;
import io.skewbench.spark.hotkeys.KeyCounter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/**
 * Times hotkeys beside the usual recipe and an exact GROUP BY: in one warm JVM, in shuffled rounds,
 * each from the path to the top ten. Arguments: a scratch folder, rows, rounds.
 */
public final class HotKeysSpeed {
  private static final double FRACTION = 0.1;
  private static final int FILES = 8;
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** Gives the hottest key, so that a wrong answer is not timed. */
  private record Method(String name, Supplier<String> hottest) {}

  private HotKeysSpeed() {}

  public static void main(String[] args) {
    long rows = Long.parseLong(args[1]);
    int rounds = Integer.parseInt(args[2]);
    try {
      SparkSession spark = SparkEngine.session();
      // The alternatives run as in a plain local Spark, not as planned for a cluster.
      spark.conf().set("spark.sql.files.minPartitionNum", CORES);
      for (long distinct : new long[] {1000, rows / 5}) {
        String path = args[0] + "/keys-" + distinct;
        spark
            .range(0, rows, 1, FILES)
            .selectExpr(
                "case pmod(xxhash64(id, 1), 20) when 0 then 103 when 1 then 101 when 2 then 101"
                    + " else pmod(xxhash64(id), "
                    + distinct
                    + ") end as key")
            .write()
            .parquet(path);
        System.out.printf("%,d rows of Parquet, long keys from %,d%n", rows, distinct);
        compare(spark, path, rounds);
      }
    } finally {
      SparkEngine.stop();
    }
  }

  private static void compare(SparkSession spark, String path, int rounds) {
    // A session of its own, since hotkeys changes a setting.
    SparkSession ours = spark.newSession();
    Method recipe = new Method("recipe", () -> recipe(spark, path));
    Method exact = new Method("GROUP BY", () -> exact(spark, path));
    Method sampled = new Method("hotkeys --sample", () -> hotkeys(ours, path, FRACTION));
    Method full = new Method("hotkeys", () -> hotkeys(ours, path, 1));
    List<Method> order = new ArrayList<>(List.of(recipe, sampled, exact, full));
    Map<Method, double[]> seconds = new LinkedHashMap<>();
    for (Method method : order) {
      time(method);
      seconds.put(method, new double[rounds]);
    }
    Random random = new Random(1);
    for (int round = 0; round < rounds; round++) {
      Collections.shuffle(order, random);
      for (Method method : order) {
        requireNonNull(seconds.get(method))[round] = time(method);
      }
    }
    seconds.forEach((method, times) -> print(method.name() + ", seconds", DoubleStream.of(times)));
    print(
        "recipe / sample, target 2",
        ratios(requireNonNull(seconds.get(recipe)), requireNonNull(seconds.get(sampled))));
    print(
        "GROUP BY / hotkeys, target 1",
        ratios(requireNonNull(seconds.get(exact)), requireNonNull(seconds.get(full))));
  }

  private static double time(Method method) {
    System.gc();
    long start = System.nanoTime();
    String hottest = method.hottest().get();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (!hottest.equals("101")) {
      throw new IllegalStateException(method.name() + " found " + hottest + ", not 101");
    }
    return seconds;
  }

  private static DoubleStream ratios(double[] theirs, double[] ours) {
    return IntStream.range(0, ours.length).mapToDouble(round -> theirs[round] / ours[round]);
  }

  private static void print(String label, DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    System.out.printf(
        "  %-30s median %6.2f, from %.2f to %.2f%n",
        label, sorted[sorted.length / 2], sorted[0], sorted[sorted.length - 1]);
  }

  private static String recipe(SparkSession spark, String path) {
    return spark
        .read()
        .parquet(path)
        .select("key")
        .sample(FRACTION, 1)
        .toJavaRDD()
        .mapToPair(row -> new Tuple2<>(row.getLong(0), 1L))
        .reduceByKey(Long::sum, CORES)
        .mapToPair(Tuple2::swap)
        .sortByKey(false)
        .take(10)
        .get(0)
        ._2()
        .toString();
  }

  private static String exact(SparkSession spark, String path) {
    List<Row> top =
        spark.read().parquet(path).groupBy("key").count().orderBy(desc("count")).takeAsList(10);
    return top.get(0).get(0).toString();
  }

  private static String hotkeys(SparkSession spark, String path, double fraction) {
    KeyScan scan = KeyScan.of(path, List.of("key"), fraction, 1);
    return KeyCounter.count(spark, scan).keys().get(0).key().get(0);
  }
}
