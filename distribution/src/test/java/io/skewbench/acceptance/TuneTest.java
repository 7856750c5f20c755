package io.skewbench.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.skewbench.core.Json;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.core.tuning.Tuning;
import io.skewbench.views.sweep.Legibility;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TuneTest {
  private static final String ORDERS = "course,price\n007,1.5\n7,2.25\n007,3\n";

  @TempDir Path folder;

  @Test
  void aWrongRewriteIsShownOnTheTerminalOnlyAndFailsTheCommand() throws IOException {
    Path table = write("orders.csv", ORDERS);
    write(
        "sum.sql",
        "\uFEFFSELECT course, sum(price) AS total\r\nFROM orders GROUP BY course; -- done\r\n");
    write("max.sql", "SELECT course, max(price) + 1234 AS total FROM orders GROUP BY 1");
    write(
        "broken.sql",
        "SELECT course, if(sum(price) > 0, raise_error('no good'), 1D) AS total FROM orders GROUP BY 1");

    Skewbench.Result result =
        tune(
            "--table orders=orders.csv --sql sum.sql --alt max.sql --alt broken.sql --profile smoke"
                + " --try spark.shuffle.file.buffer=64k --conf spark.serializer=org.apache.spark.serializer.KryoSerializer");

    assertThat(result.exitCode()).as(result.err()).isEqualTo(1);
    assertThat(result.out())
        .contains("Do not use max.sql", "other values in total", "1237", "no good", "has 2 rows");
    assertThat(stored().candidates())
        .extracting(Tuning.Entry::name, Tuning.Entry::status)
        .containsExactly(
            tuple("yours", Tuning.Status.TIMED),
            tuple("shuffle.file.buffer=64k", Tuning.Status.TIMED),
            tuple("max.sql", Tuning.Status.WRONG),
            tuple("broken.sql", Tuning.Status.WRONG));
    assertThat(new RunFiles(folder.resolve("run")).read().variants())
        .map(run -> run.variant().param("candidate"))
        .containsExactly("yours", "shuffle.file.buffer=64k");
    assertThat(folder.resolve("run/report.html"))
        .content()
        .contains("Do not use max.sql")
        .doesNotContain("1237.0", "no good", folder.toString());
    assertThat(table).hasContent(ORDERS);
  }

  @Test
  void aFasterCandidateIsConfirmedOnFreshRunsAndItsDiffHidesLiteralsOnThePage() throws IOException {
    String script =
        "SET n=${rows};\nCREATE TABLE t USING parquet AS SELECT id FROM range(${n}) WHERE id <> 424242 AND %s;\nSELECT count(*) AS n FROM t";
    // Every row passes either test; the first hashes a megabyte for each.
    write("slow.sql", script.formatted("length(sha2(repeat(string(id), 1000000), 512)) > 0"));
    write("fast.sql", script.formatted("true"));

    JsonNode json =
        Json.MAPPER.readTree(
            tune("--sql slow.sql --alt fast.sql --var rows=120 --try spark.sql.autoBroadcastJoinThreshold=1m --slots 2 --format json")
                .succeeded());

    assertThat(json.get("rows").asLong()).isEqualTo(121);
    assertThat(json.at("/candidates/1/status").asText()).isEqualTo("idle");
    assertThat(json.at("/advice/name").asText()).isEqualTo("fast.sql");
    assertThat(json.at("/advice/sql").isNull()).isTrue();
    int pairs = json.at("/advice/pairs").asInt();
    assertThat(new RunFiles(folder.resolve("run/confirmation")).read().forks())
        .isEqualTo(pairs)
        .isGreaterThanOrEqualTo(2);
    assertThat(json.at("/candidates/0/runs").asInt()).isGreaterThan(pairs);
    Path page = folder.resolve("run/report.html");
    String written = Files.readString(page);
    assertThat(written)
        .contains("Use fast.sql", "Time by statement", "sha2(repeat(")
        .doesNotContain("424242");
    Skewbench.in(folder).run("report", "run").succeeded();
    assertThat(page).hasContent(written);
    Legibility.check(page);
  }

  @Test
  void anAnswerWithNoRowsGetsNoAdvice() throws IOException {
    write("none.sql", "SELECT id % 7, count(*) FROM range(1000) WHERE id % 9 > 9 GROUP BY 1");
    assertThat(tune("--sql none.sql --try spark.sql.shuffle.partitions=2").succeeded())
        .contains("No advice", "0 rows");
    assertThat(stored().advice()).isNull();
  }

  @Tag("extra")
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT id FROM range(9) WHERE id = '${day}' | spark.sql.shuffle.partitions=4 | day",
        "SELECT raise_error('no good') FROM range(2) | spark.sql.shuffle.partitions=4 | no good",
        "SELECT id FROM range(9) | spark.sql.shuffle.partitons=4 | spark.sql.shuffle.partitions",
        "SELECT id FROM range(9) | spark.driver.memory=8g | fixed before the driver starts",
        "SELECT id FROM range(9) | spark.executor.memory=8g | no separate executors",
        "SELECT id FROM range(9) | spark.shuffle.spill.batchSize=5 | never reads it",
        "SELECT id FROM range(9) | spark.shuffle.file.buffer=1m | shuffles nothing",
        "SELECT id FROM range(9) | spark.sql.adaptive.skewJoin.skewedPartitionFactor=2 | leaves the plan"
      })
  void badInputIsRefusedAndLeavesNothing(String sql, String setting, String cause)
      throws IOException {
    write("job.sql", sql);
    assertThat(tune("--profile smoke --sql job.sql --try " + setting).refused()).contains(cause);
    assertThat(folder.resolve("run")).doesNotExist();
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Skewbench.Result tune(String options) {
    return Skewbench.in(folder).run(("tune --out run " + options).split(" "));
  }

  private Tuning stored() {
    return Json.read(folder.resolve("run/tune.json"), Tuning.class);
  }
}
