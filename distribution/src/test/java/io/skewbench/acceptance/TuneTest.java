package io.skewbench.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.runs.RunFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TuneTest {
  @TempDir Path folder;

  @Test
  void aWrongRewriteIsReportedNeverTimedAndFailsTheCommand() throws IOException {
    Path table =
        Files.writeString(folder.resolve("orders.csv"), "course,price\n007,1.5\n7,2.25\n007,3\n");
    Files.writeString(
        folder.resolve("sum.sql"),
        "\uFEFFSELECT course, sum(price)\r\nFROM orders GROUP BY course;\r\n");
    Files.writeString(
        folder.resolve("cast.sql"),
        "SELECT string(int(course)), sum(price) FROM orders GROUP BY 1");

    Skewbench.Result result =
        Skewbench.in(folder)
            .run(
                "tune",
                "--table",
                "orders=orders.csv",
                "--sql",
                "sum.sql",
                "--alt",
                "cast.sql",
                "--try",
                "spark.sql.shuffle.partitions=2",
                "--conf",
                "spark.serializer=org.apache.spark.serializer.KryoSerializer",
                "--profile",
                "smoke",
                "--out",
                "run");

    assertThat(result.exitCode()).as(result.err()).isEqualTo(1);
    assertThat(result.out()).contains("cast.sql is WRONG: it gives 1 rows instead of 2");
    assertThat(new RunFiles(folder.resolve("run")).read().variants())
        .map(run -> run.variant().param("candidate"))
        .containsExactly("yours", "shuffle.partitions=2");
    assertThat(table).hasContent("course,price\n007,1.5\n7,2.25\n007,3\n");
  }
}
