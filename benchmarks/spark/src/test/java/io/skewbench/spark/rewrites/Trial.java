package io.skewbench.spark.rewrites;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.rewrites.Rewrites;
import io.skewbench.core.rewrites.RewrittenScript;
import io.skewbench.spark.engine.SparkEngine;
import io.skewbench.spark.scripts.Script;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Has rewrites written for skewed tables {@code l} and {@code r}, then compares their answers with
 * the query's on other data.
 *
 * <p>Joins, windows and groups treat each key by itself, so each of the other data's sixty keys is
 * a small data set: it has no, one or several rows on each side, with NULLs and duplicates. A third
 * of those keys were hot when the rewrite was written.
 */
final class Trial {
  private static final StructType COLUMNS = StructType.fromDDL("id int, k int, j int, v int");
  private static final int HOT_KEYS = 20;

  /** What a table is like when the rewrite is written. */
  enum Table {
    EVEN,
    HOT,
    NULLS,
    HOT_AND_NULLS,
    HUGE
  }

  private static final Map<Long, SparkSession> OTHER_DATA = new HashMap<>();

  private Trial() {}

  static SparkSession skewed(Table left, Table right) {
    SparkSession session = session(200);
    session.sql(table(left)).createOrReplaceTempView("l");
    session.sql(table(right)).createOrReplaceTempView("r");
    return session;
  }

  static Rewrites rewrites(Table left, Table right, String sql) {
    return Rewriter.propose(
        skewed(left, right), Script.parse("job.sql", sql, Map.of()), List.of(), 8);
  }

  static String rewrite(Table left, Table right, String sql, String name) {
    return rewrites(left, right, sql).scripts().stream()
        .filter(script -> script.name().equals(name))
        .findFirst()
        .orElseThrow()
        .sql();
  }

  /** Exactly these rewrites are offered, and each keeps the answer. */
  static Rewrites assertKeepsAnswer(Table left, Table right, String sql, String names) {
    Rewrites rewrites = rewrites(left, right, sql);
    assertThat(rewrites.scripts())
        .as("declined: %s", rewrites.declined())
        .map(RewrittenScript::name)
        .containsExactly(names.split(" "));
    for (long seed = 1; seed <= Long.getLong("skewbench.seeds", 1); seed++) {
      assertKeepsAnswer(otherData(seed), sql, rewrites);
    }
    return rewrites;
  }

  static void assertKeepsAnswer(SparkSession data, String sql, Rewrites rewrites) {
    List<String> expected = answer(data, sql);
    rewrites
        .scripts()
        .forEach(
            script -> assertThat(answer(data, script.sql())).as(script.sql()).isEqualTo(expected));
  }

  /** The columns' names and types, then the rows in a fixed order. */
  static List<String> answer(SparkSession data, String sql) {
    Dataset<Row> result = data.sql(sql);
    return Stream.concat(
            Stream.of(result.schema().catalogString()),
            result.collectAsList().stream().map(Row::toString).sorted())
        .toList();
  }

  static SparkSession otherData(long seed) {
    SparkSession known = OTHER_DATA.get(seed);
    if (known != null && !known.sparkContext().isStopped()) {
      return known;
    }
    SparkSession session = session(3);
    SplittableRandom random = new SplittableRandom(seed);
    session.createDataFrame(rows(random, key -> key % 3), COLUMNS).createOrReplaceTempView("l");
    session.createDataFrame(rows(random, key -> key / 3 % 3), COLUMNS).createOrReplaceTempView("r");
    OTHER_DATA.put(seed, session);
    return session;
  }

  /** Compiling code for each tiny query would take most of the time. */
  static SparkSession session(int partitions) {
    SparkSession session = SparkEngine.session().newSession();
    Map.of(
            "spark.sql.shuffle.partitions",
            "" + partitions,
            "spark.sql.autoBroadcastJoinThreshold",
            "-1",
            "spark.sql.adaptive.enabled",
            "false",
            "spark.sql.codegen.wholeStage",
            "false",
            "spark.sql.codegen.factoryMode",
            "NO_CODEGEN",
            "spark.sql.leafNodeDefaultParallelism",
            "1",
            "spark.sql.ansi.enabled",
            "true")
        .forEach(session.conf()::set);
    return session;
  }

  private static String table(Table table) {
    String key =
        switch (table) {
          case EVEN -> "id";
          case HOT, HUGE -> "if(id % 11 = 0, id, id % " + HOT_KEYS + ")";
          case NULLS -> "if(id % 11 = 0, id, NULL)";
          case HOT_AND_NULLS ->
              "CASE WHEN id % 11 = 0 THEN id WHEN id % 11 > 3 THEN id % " + HOT_KEYS + " END";
        };
    return "SELECT int(id) AS id, int(%s) AS k, 1 AS j, int(id %% 97) AS v FROM range(%d)"
        .formatted(key, table == Table.HUGE ? 120_000 : table == Table.EVEN ? 300 : 2000);
  }

  /**
   * @param size 0 for none, 1 for few and 2 for many rows of a key; the two sides meet in every
   *     pair
   */
  private static List<Row> rows(SplittableRandom random, IntUnaryOperator size) {
    List<Row> rows = new ArrayList<>();
    for (int key = -8; key < 3 * HOT_KEYS; key++) {
      int count =
          switch (key < 0 ? 1 : size.applyAsInt(key)) {
            case 0 -> 0;
            case 1 -> random.nextInt(1, 4);
            default -> random.nextInt(4, 30);
          };
      for (int i = 0; i < count; i++) {
        Row row =
            RowFactory.create(
                random.nextInt(-200, 2400),
                key < 0 ? null : key,
                nullOr(random, 1 + random.nextInt(2)),
                nullOr(random, random.nextInt(-5, 100)));
        rows.addAll(Collections.nCopies(random.nextInt(8) == 0 ? 2 : 1, row));
      }
    }
    return rows;
  }

  private static @Nullable Integer nullOr(SplittableRandom random, int value) {
    return random.nextInt(5) == 0 ? null : value;
  }
}
