package io.skewbench.spark.hotkeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.skewbench.core.Refusal;
import io.skewbench.core.hotkeys.KeyCounts;
import io.skewbench.core.hotkeys.KeyScan;
import io.skewbench.spark.engine.SparkEngine;
import io.skewbench.spark.input.UserTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyCounterTest {
  @TempDir static Path folder;
  private static SparkSession spark;
  private static String table;

  @BeforeAll
  static void writeTable() {
    spark = SparkEngine.session().newSession();
    table = folder.resolve("table").toString();
    spark
        .range(0, 120_000, 1, 1)
        .selectExpr(
            "if(id < 12000, 101, if(id < 18000, null, id)) as sorted",
            "if(id % 5 = 0, null, cast(id % 3 - 1 as int)) as few",
            "case id % 7 when 0 then null when 1 then '' when 2 then '7' else '007' end as text",
            "named_struct('real', if(id % 2 = 0, -0.0d, 0.0d)) as nested",
            "if(id % 4 = 0, '01', '1') as day")
        .write()
        .partitionBy("day")
        .parquet(table);
  }

  @AfterAll
  static void stop() {
    SparkEngine.stop();
  }

  @ParameterizedTest
  @ValueSource(strings = {"few", "day,text,few", "nested.real"})
  void countsOfFewKeysEqualGroupBy(String key) {
    KeyCounts counts =
        KeyCounter.count(spark, new KeyScan(table, List.of(key.split(",")), 100, 200, 1, 1));

    assertThat(counts.error()).isZero();
    assertThat(counts.keys().stream().collect(Collectors.toMap(e -> e.key(), e -> e.atLeast())))
        .isEqualTo(groupBy(key.split(",")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"sorted", "sorted,nested.real"})
  void boundsHoldWhenKeysOverflowTheSketch(String key) {
    KeyCounts counts = KeyCounter.count(spark, KeyScan.of(table, List.of(key.split(",")), 1, 1));

    assertThat(counts.rows()).isEqualTo(120_000);
    assertThat(counts.error()).isBetween(1L, 13L);
    assertThat(counts.pairs()).isCloseTo(12_000.0 * 12_000 + 102_000, withinPercentage(1));
    assertThat(counts.keys().get(0).key().get(0)).isEqualTo("101");
    assertThat(counts.keys().get(0).atLeast()).isBetween(12_000 - counts.error(), 12_000L);
    assertThat(counts.keys().get(1).key().get(0)).isNull();
    assertThat(counts.keys().get(1).atLeast()).isBetween(6000 - counts.error(), 6000L);
  }

  @Test
  void aSampleOfASortedTableIsFairAndRepeatsWithItsSeed() {
    KeyCounts counts = sample(1);

    assertThat(counts.rows()).isEqualTo(120_000);
    assertThat(counts.keys().get(0).atLeast()).isBetween(1100L, 1300L);
    assertThat(sample(1)).isEqualTo(counts);
    assertThat(sample(2)).isNotEqualTo(counts);
  }

  @Test
  void mergesMoreTasksThanTheDriverTakesAtOnce() throws IOException {
    Path file = folder.resolve("many.jsonl");
    Files.writeString(file, "{\"k\":\"a\"}\n{\"k\":\"a\"}\n{\"k\":\"b\"}\n".repeat(70));
    SparkSession split = spark.newSession();
    split.conf().set("spark.sql.files.maxPartitionBytes", 30);

    assertThat(KeyCounter.count(split, KeyScan.of(file.toString(), List.of("K"), 1, 1)).keys())
        .containsExactly(
            new KeyCounts.Entry(List.of("a"), 140), new KeyCounts.Entry(List.of("b"), 70));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 0.5})
  void pairsAreEstimatedAmongMoreKeysThanTheSketchHolds(double fraction) {
    KeyCounts counts =
        KeyCounter.count(spark.range(0, 400_000, 1, 2).selectExpr("id % 40000"), 200, fraction);
    assertThat(counts.pairs()).isCloseTo(40_000.0 * 10 * 10, withinPercentage(8));
  }

  @Test
  void aWrongColumnListsTheRealOnes() {
    assertThatThrownBy(() -> KeyCounter.count(spark, KeyScan.of(table, List.of("nope"), 1, 1)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("sorted, few, text, nested.real, day");
  }

  private static KeyCounts sample(long seed) {
    return KeyCounter.count(spark, KeyScan.of(table, List.of("sorted"), 0.1, seed));
  }

  private static Map<List<String>, Long> groupBy(String[] key) {
    UserTable.read(spark, table, false).createOrReplaceTempView("t");
    String columns = String.join(",", key);
    Map<List<String>, Long> counts = new HashMap<>();
    for (Row row :
        spark.sql("select " + columns + ", count(*) from t group by all").collectAsList()) {
      counts.put(
          IntStream.range(0, key.length).mapToObj(i -> Objects.toString(row.get(i), null)).toList(),
          row.getLong(key.length));
    }
    return counts;
  }
}
