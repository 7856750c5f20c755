package io.skewbench.spark.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.spark.engine.SparkEngine;
import io.skewbench.spark.internals.Execution;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FingerprintTest {
  @AfterAll
  static void stopSpark() {
    SparkEngine.stop();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "VALUES (1, 'a'), (2, NULL), (2, NULL) | VALUES (2L, NULL), (1L, 'a'), (2L, NULL)",
        "SELECT sum(1D / (id + 1)) FROM range(0, 100000, 1, 1) | SELECT sum(1D / (id + 1)) FROM range(99999, -1, -1, 3)",
        "VALUES (0.1D + 0.2D - 0.3D), (-0D) | VALUES (0D), (0D)",
        "VALUES (1.50), (2.00) | VALUES (1.5000), (2)",
        "SELECT map('a', 1D, 'b', 2D), double('NaN') | SELECT map('b', 2D, 'a', 1D), double('NaN')"
      })
  void orderWidthAndRoundingDoNotMatter(String one, String other) {
    assertThat(difference(one, other)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "VALUES (1), (1), (2) | VALUES (1), (2), (2)",
        "VALUES ('') | VALUES (string(NULL))",
        "VALUES ('a', 'b') | VALUES ('b', 'a')",
        "VALUES (1) | VALUES (1, 1)",
        "VALUES (1, 2D), (2, 3D) | VALUES (1, 3D), (2, 2D)",
        "VALUES (1D, 2D), (3D, 4D) | VALUES (1D, 4D), (3D, 2D)",
        "VALUES (1D), (7D) | VALUES (3D), (3D)",
        "VALUES (1e-7D) | VALUES (1.001e-7D)",
        "SELECT array(struct(1D), struct(2D)) | SELECT array(struct(2D), struct(1D))",
        "SELECT id, 1000D + id FROM range(200000) | SELECT id, 1000D + id + if(id = 5, 0.01D, 0D) FROM range(200000)"
      })
  void anyOtherChangeDoes(String one, String other) {
    assertThat(difference(one, other)).isPresent();
  }

  private static Optional<String> difference(String one, String other) {
    SparkSession session = SparkEngine.session();
    return Fingerprint.reference(() -> new Execution(session.sql(one)))
        .difference(new Execution(session.sql(other)));
  }
}
