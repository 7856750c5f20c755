package io.skewbench.spark.rewrites;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.rewrites.Rewrites;
import io.skewbench.spark.engine.SparkEngine;
import io.skewbench.spark.scripts.Script;
import io.skewbench.spark.scripts.SqlStatement;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * A rewrite must also work: its fullest task reads at most 0.4 times the shuffle bytes of the
 * query's.
 */
@Tag("extra")
class CureTest {
  @AfterAll
  static void stopSpark() {
    SparkEngine.stop();
  }

  @Test
  void mostEverydayQueriesAreCured() throws Exception {
    String script =
        Files.readString(Path.of(CureTest.class.getResource("/rewrites/shop.sql").toURI()));
    assertThat(outcomes(script))
        .containsExactly(
            "cured",
            "cured",
            "cured",
            "cured",
            "cured",
            "cured",
            "cured",
            "cured",
            "cured",
            "not found",
            "cured",
            "WINDOW_FUNCTION",
            "cured",
            "cured",
            "cured",
            "WINDOW_FUNCTION");
  }

  /** For each query, whether it was cured, or why it has no rewrite. */
  static List<String> outcomes(String script) throws Exception {
    SparkSession session =
        SparkEngine.session(
            Map.of(
                "spark.sql.shuffle.partitions",
                "32",
                "spark.sql.autoBroadcastJoinThreshold",
                "-1",
                "spark.sql.adaptive.coalescePartitions.enabled",
                "false"));
    AtomicLong fullest = new AtomicLong();
    session
        .sparkContext()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onTaskEnd(SparkListenerTaskEnd task) {
                fullest.accumulateAndGet(
                    task.taskMetrics().shuffleReadMetrics().totalBytesRead(), Math::max);
              }
            });
    List<String> outcomes = new ArrayList<>();
    for (SqlStatement statement : Script.parse("shop.sql", script, Map.of()).statements()) {
      if (statement.sql().matches("(?s)(CREATE|SET) .*")) {
        session.sql(statement.sql());
        continue;
      }
      Rewrites rewrites =
          Rewriter.propose(
              session, Script.parse("query.sql", statement.sql(), Map.of()), List.of(), 32);
      if (rewrites.scripts().isEmpty()) {
        outcomes.add(
            rewrites.declined().stream()
                .map(it -> it.why().name())
                .findFirst()
                .orElse("not found"));
        continue;
      }
      Reading before = read(session, statement.sql(), fullest);
      Reading after = read(session, rewrites.scripts().get(0).sql(), fullest);
      assertThat(after.digest()).as(rewrites.scripts().get(0).sql()).isEqualTo(before.digest());
      outcomes.add(after.bytes() <= 0.4 * before.bytes() ? "cured" : "not cured");
    }
    return outcomes;
  }

  private record Reading(Row digest, long bytes) {}

  private static Reading read(SparkSession session, String sql, AtomicLong fullest)
      throws Exception {
    session.sparkContext().listenerBus().waitUntilEmpty();
    fullest.set(0);
    Row digest =
        session.sql(sql).selectExpr("count(*)", "sum(CAST(xxhash64(*) AS DECIMAL(38)))").first();
    session.sparkContext().listenerBus().waitUntilEmpty();
    return new Reading(digest, fullest.get());
  }
}
