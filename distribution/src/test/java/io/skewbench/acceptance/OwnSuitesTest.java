package io.skewbench.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.skewbench.core.Json;
import io.skewbench.core.metrics.MetricSpec;
import io.skewbench.core.runs.Run;
import io.skewbench.core.runs.RunFiles;
import io.skewbench.runner.engines.Home;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example project, built against the unpacked archive and run by it. */
@Tag("extra")
class OwnSuitesTest {
  @Test
  void theExampleIsListedSweptComparedAndGated(@TempDir Path folder) throws IOException {
    String name = "skewbench-" + Home.version();
    Path archive = Skewbench.ROOT.resolve("distribution/target/" + name + ".tar.gz");
    Skewbench.finish(new ProcessBuilder("tar", "xzf", archive.toString(), "-C", folder.toString()))
        .succeeded();
    Path home = folder.resolve(name);
    Path example = home.resolve("examples/own-suites");
    Skewbench.finish(
            new ProcessBuilder(
                    "mvn", "-B", "-q", "package", "-Dskewbench.lib=" + home.resolve("lib"))
                .directory(example.toFile()))
        .succeeded();
    Skewbench installed =
        new Skewbench(home.resolve("bin/skewbench"), example, Skewbench.in(folder).environment());
    String jar = " --jar target/own-suites.jar";

    assertThat(installed.run(("list" + jar).split(" ")).succeeded())
        .contains("parquet-codec (spark, decided by rows per KiB)")
        .doesNotContain("skew-join");

    assertThat(
            installed
                .run(("sweep --profile smoke -p codec=ZSTD --out run" + jar).split(" "))
                .succeeded())
        .contains("rows per KiB", "codec=zstd");
    RunFiles files = new RunFiles(example.resolve("run"));
    Run run = files.read();
    MetricSpec density = run.suites().get(0).deciding();
    assertThat(run.variants().get(0).median(density).orElseThrow())
        .isGreaterThan(run.variants().get(1).median(density).orElseThrow());
    assertThat(files.report()).content().contains("rows per KiB");

    // Tiny pages pack fewer rows, which is worse for a metric whose higher values are better.
    String gate =
        "gate --profile smoke -p codec=snappy --max-forks 1 --threshold 900 --metric rows.per.kib --format json --out gate --head-conf spark.hadoop.parquet.page.row.count.limit=10";
    JsonNode verdict = Json.MAPPER.readTree(installed.run((gate + jar).split(" ")).out());
    assertThat(verdict.findParents("metric"))
        .filteredOn(change -> change.get("metric").asText().equals("rows.per.kib"))
        .singleElement()
        .satisfies(change -> assertThat(change.get("ratio").asDouble()).isGreaterThan(1.1));
  }
}
