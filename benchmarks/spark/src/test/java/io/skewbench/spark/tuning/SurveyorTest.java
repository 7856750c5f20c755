package io.skewbench.spark.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skewbench.core.Refusal;
import io.skewbench.core.tuning.Candidate;
import io.skewbench.core.tuning.Survey;
import io.skewbench.diagnosis.aqe.SkewRule;
import io.skewbench.spark.engine.SparkEngine;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SurveyorTest {
  private static final String ORDERS =
      "(SELECT id, if(id % 2 = 0, 1, id % 500) AS course, hash(id) AS note FROM range(0, 200000, 1, 4))";
  private static final String OUTER_JOIN =
      "SELECT /*+ MERGE(c) */ c.id, o.id FROM range(600) c LEFT JOIN "
          + ORDERS
          + " o ON c.id = o.course";

  @TempDir Path folder;

  @AfterAll
  static void stopSpark() {
    SparkEngine.stop();
  }

  @Test
  void aSaltedOuterJoinThatRepeatsUnmatchedRowsIsWrong() {
    String salted =
        "SELECT c.id, o.id FROM (SELECT id, explode(sequence(0, 3)) AS salt FROM range(600)) c LEFT JOIN "
            + ORDERS
            + " o ON c.id = o.course AND c.salt = pmod(hash(o.id), 4)";
    String flipped =
        "SELECT c.id, o.id FROM "
            + ORDERS
            + " o RIGHT JOIN range(600) c ON c.id = o.course;\n-- the end\n";
    Survey.Result result =
        survey(
            OUTER_JOIN,
            Map.of("spark.shuffle.file.buffer", List.of("64k")),
            new Candidate("salted", salted, Map.of()),
            new Candidate("flipped", flipped, Map.of()));
    assertThat(result.wrong())
        .singleElement()
        .asString()
        .startsWith("salted is WRONG")
        .contains("rows instead of");
    assertThat(result.tuning().candidates())
        .map(Candidate::name)
        .containsExactly("yours", "shuffle.file.buffer=64k", "flipped");
  }

  @Test
  void aFailingQueryIsRefusedAndAFailingCandidateIsWrong() {
    String failing = "SELECT if(id = 1, raise_error('no good'), id) FROM range(2)";
    assertThatThrownBy(() -> survey(failing, Map.of()))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("no good");
    assertThat(
            survey("SELECT id FROM range(2)", Map.of(), new Candidate("alt", failing, Map.of()))
                .wrong())
        .singleElement()
        .asString()
        .contains("no good");
  }

  @Test
  void aSkewedJoinGetsThresholdsThatFitItsSizes() {
    Survey.Result result =
        survey(
            "SELECT /*+ MERGE(c) */ o.* FROM " + ORDERS + " o JOIN range(600) c ON c.id = o.course",
            Map.of());
    assertThat(result.notes()).anyMatch(note -> note.contains("under the threshold of 256 MiB"));
    assertThat(result.tuning().candidates())
        .anyMatch(candidate -> candidate.conf().containsKey(SkewRule.THRESHOLD));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT rand() FROM range(9)",
        "SELECT id % 50 FROM range(1000) GROUP BY 1 LIMIT 3",
        "SELECT now()"
      })
  void aQueryThatIsNotDeterministicIsCalledSo(String sql) {
    assertThatThrownBy(() -> survey(sql, Map.of()))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("not deterministic");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT OVERWRITE DIRECTORY 'DIR' USING csv SELECT 1",
        "WITH t AS (SELECT 1) INSERT OVERWRITE DIRECTORY 'DIR' USING csv SELECT * FROM t",
        "FROM range(1) INSERT OVERWRITE DIRECTORY 'DIR' USING csv SELECT id",
        "SELECT 1; INSERT OVERWRITE DIRECTORY 'DIR' USING csv SELECT 1",
        "BEGIN INSERT OVERWRITE DIRECTORY 'DIR' USING csv SELECT 1; END",
        "EXECUTE IMMEDIATE \"INSERT OVERWRITE DIRECTORY 'DIR' USING csv SELECT 1\"",
        "CREATE TABLE t USING csv LOCATION 'DIR' AS SELECT 1",
        "WITH t AS (SELECT TRANSFORM(id) USING 'mkdir DIR' FROM range(1)) SELECT * FROM t",
        "SET spark.sql.shuffle.partitions=1"
      })
  void anythingButAQueryIsRefusedBeforeItRuns(String template) {
    String sql = template.replace("DIR'", folder.resolve("written") + "'");
    assertThatThrownBy(() -> survey("SELECT 1", Map.of(), new Candidate("alt", sql, Map.of())))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("alt is not");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "spark.sql.shuffle.partitons, 4, the nearest is spark.sql.shuffle.partitions",
    "spark.driver.memory, 8g, fixed before the driver starts",
    "spark.executor.memory, 8g, no separate executors",
    "spark.shuffle.spill.batchSize, 5, never reads it",
    "spark.shuffle.file.buffer, 1m, shuffles nothing",
    "spark.sql.adaptive.skewJoin.skewedPartitionFactor, 2, leaves the plan"
  })
  void aSettingThatCannotTakeEffectIsAnError(String key, String value, String cause) {
    assertThatThrownBy(() -> survey("SELECT id FROM range(9)", Map.of(key, List.of(value))))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(cause);
  }

  private static Survey.Result survey(
      String sql, Map<String, List<String>> tries, Candidate... rewrites) {
    return Surveyor.survey(
        new Survey(
            Map.of(), new Candidate(Candidate.YOURS, sql, Map.of()), List.of(rewrites), tries));
  }
}
