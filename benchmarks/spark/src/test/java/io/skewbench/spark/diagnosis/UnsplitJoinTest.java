package io.skewbench.spark.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.stages.Operator;
import io.skewbench.core.stages.Site;
import io.skewbench.diagnosis.aqe.Explanation;
import io.skewbench.diagnosis.aqe.Obstacle;
import io.skewbench.diagnosis.aqe.Reason;
import io.skewbench.diagnosis.aqe.SkewRule;
import io.skewbench.diagnosis.problems.Diagnoser;
import io.skewbench.diagnosis.problems.Finding;
import io.skewbench.diagnosis.problems.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each reason comes from a log that Spark wrote, and each advised setting is put to Spark. */
class UnsplitJoinTest {
  private static final String HALF = "id % 2 = 0";
  private static final String FIRST_MAPPER = "id < 30000";
  private static final String SELECT =
      "SELECT course_id, a, b, c, d, pause(id, price) AS paid FROM ";
  private static final String JOIN = SELECT + "orders JOIN courses ON course_id = course";
  private static final Map<String, String> SPLITTING =
      Map.of(SkewRule.THRESHOLD, "512k", SkewRule.ADVISORY, "256k");

  @TempDir Path scratch;

  @Test
  void aqeOffIsTurnedOnTogetherWithSizesThatSplit() throws IOException {
    adviceSplits(
        HALF,
        JOIN,
        Map.of("spark.sql.adaptive.enabled", "false"),
        Reason.AQE_OFF,
        Reason.UNDER_THRESHOLD,
        Reason.UNDER_ADVISORY_SIZE);
  }

  @Test
  void theThresholdIsLoweredWhenPartitionsAreCoalesced() throws IOException {
    adviceSplits(
        HALF,
        JOIN,
        Map.of(
            "spark.sql.shuffle.partitions",
            "40",
            "spark.sql.adaptive.coalescePartitions.enabled",
            "true",
            "spark.sql.adaptive.coalescePartitions.minPartitionSize",
            "1k",
            SkewRule.ADVISORY,
            "300k"),
        Reason.UNDER_THRESHOLD);
  }

  @Test
  void theFactorIsLowered() throws IOException {
    adviceSplits(HALF, JOIN, splittingWith(Map.of(SkewRule.FACTOR, "50")), Reason.UNDER_FACTOR);
  }

  @Test
  void anExtraShuffleIsForced() throws IOException {
    adviceSplits(
        HALF,
        "SELECT course_id, max(a), max(b), max(c), max(d), max(paid) FROM ("
            + JOIN
            + ") GROUP BY course_id",
        SPLITTING,
        Reason.EXTRA_SHUFFLE);
  }

  @Test
  void aRepartitionBeforeABroadcastJoinIsNotSplit() throws IOException {
    needsRewrite(
        HALF,
        SELECT.replace("SELECT", "SELECT /*+ BROADCAST(courses) */")
            + "(SELECT /*+ REPARTITION(10, course_id) */ * FROM orders) JOIN courses ON course_id = course",
        Reason.BROADCAST_JOIN);
  }

  @Test
  void averagedBlockSizesAreMadeAccurate() throws IOException {
    // Above 200 partitions a mapper writes one file, and coalescing keeps the tasks few.
    adviceSplits(
        HALF,
        JOIN,
        splittingWith(
            Map.of(
                "spark.sql.shuffle.partitions", "2001",
                "spark.sql.adaptive.coalescePartitions.enabled", "true",
                "spark.sql.adaptive.coalescePartitions.minPartitionSize", "1k")),
        Reason.MANY_PARTITIONS);
  }

  @Test
  void theNullableSideOfAnOuterJoinCannotBeSplit() throws IOException {
    needsRewrite(
        HALF, SELECT + "courses LEFT JOIN orders ON course_id = course", Reason.UNSPLITTABLE_SIDE);
  }

  @Test
  void anAggregateOnTheOtherSidePreventsTheSplit() throws IOException {
    needsRewrite(
        HALF,
        SELECT
            + "orders JOIN (SELECT course, sum(price) AS price FROM courses GROUP BY course) ON course_id = course",
        Reason.OPERATOR_BETWEEN);
  }

  @Test
  void anExplicitRepartitionPreventsTheSplit() throws IOException {
    needsRewrite(
        HALF,
        SELECT
            + "(SELECT /*+ REPARTITION(10, course_id) */ * FROM orders) JOIN courses ON course_id = course",
        Reason.REPARTITION);
  }

  @Test
  void oneMappersBlockIsNeverDivided() throws IOException {
    needsRewrite(
        FIRST_MAPPER,
        JOIN,
        splittingWith(Map.of("spark.sql.shuffle.partitions", "60", SkewRule.ADVISORY, "500k")),
        Reason.ONE_MAPPER);
  }

  @Test
  void aSplitThatLeavesOneMappersBlockWholeIsExplained() throws IOException {
    Path log =
        run(
            FIRST_MAPPER,
            JOIN,
            splittingWith(Map.of("spark.sql.shuffle.partitions", "40", SkewRule.ADVISORY, "128k")),
            600);

    assertThat(wasSplit(log)).isTrue();
    assertThat(skew(log).problem().aqe().causes())
        .extracting(Explanation.Cause::obstacle)
        .containsExactly(Obstacle.ONE_MAPPER_AFTER_SPLIT);
  }

  @Test
  void aSkewedWindowNamesItsTableAndColumnButNoJoin() throws IOException {
    String table = scratch.resolve("t").toString();
    Path log =
        LoggedJob.run(
            scratch,
            Map.of("spark.sql.maxMetadataStringLength", "1000"),
            spark -> {
              LoggedJob.tables(spark, HALF, 600);
              spark.table("orders").write().parquet(table);
              spark
                  .read()
                  .parquet(table)
                  .withColumnRenamed("course_id", "k")
                  .createOrReplaceTempView("t");
              LoggedJob.execute(
                  spark,
                  "SELECT a, b, c, d, pause(id, n) FROM (SELECT *, count(*) OVER (PARTITION BY k) AS n FROM t)");
            });
    assertThat(skew(log).problem().aqe()).isNull();
    assertThat(skew(log).where().site())
        .isEqualTo(new Site(Operator.WINDOW, "Window", List.of("course_id"), List.of("t"), table));
  }

  private void adviceSplits(String hot, String sql, Map<String, String> conf, Reason... reasons)
      throws IOException {
    Map<String, String> advised = new HashMap<>(conf);
    advised.putAll(explained(hot, sql, conf, reasons).settings());
    assertThat(wasSplit(run(hot, sql, advised, 0))).as("split with %s", advised).isTrue();
  }

  private void needsRewrite(String hot, String sql, Reason reason) throws IOException {
    needsRewrite(hot, sql, SPLITTING, reason);
  }

  private void needsRewrite(String hot, String sql, Map<String, String> conf, Reason reason)
      throws IOException {
    assertThat(explained(hot, sql, conf, reason).settings()).isEmpty();
  }

  private Explanation explained(String hot, String sql, Map<String, String> conf, Reason... reasons)
      throws IOException {
    Path log = run(hot, sql, conf, 600);
    assertThat(wasSplit(log)).as("split before any advice").isFalse();
    Finding finding = skew(log);
    assertThat(finding.problem().aqe()).as(finding.toString()).isNotNull();
    assertThat(finding.problem().aqe().reasons()).as(finding.toString()).containsExactly(reasons);
    assertThat(finding.where().site().columns()).containsExactly("course_id");
    return finding.problem().aqe();
  }

  private Path run(String hot, String sql, Map<String, String> conf, long pauseMillis)
      throws IOException {
    return LoggedJob.run(
        scratch,
        conf,
        spark -> {
          LoggedJob.tables(spark, hot, pauseMillis);
          LoggedJob.execute(spark, sql);
        });
  }

  private static Finding skew(Path log) {
    List<Finding> skews =
        Diagnoser.diagnose(log).findings().stream()
            .filter(finding -> finding.kind() == Problem.Kind.DATA_SKEW)
            .toList();
    assertThat(skews).hasSize(1);
    return skews.get(0);
  }

  private static boolean wasSplit(Path log) throws IOException {
    return Files.readString(log).contains("Join(skew=true)");
  }

  private static Map<String, String> splittingWith(Map<String, String> more) {
    Map<String, String> conf = new HashMap<>(SPLITTING);
    conf.putAll(more);
    return conf;
  }
}
