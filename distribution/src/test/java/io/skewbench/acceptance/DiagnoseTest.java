package io.skewbench.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.views.sweep.Legibility;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Submits real applications, and reads their diagnoses on a terminal and in a browser. */
@Tag("extra")
class DiagnoseTest {
  @TempDir Path folder;

  @Test
  void aSkewedAndAFailedApplicationEachGetALegiblePage() throws IOException {
    Applications applications = Applications.in(folder);

    assertThat(
            diagnose(
                applications,
                "skewed",
                "SELECT *, sum(id) OVER (PARTITION BY shop) AS total FROM (SELECT id, if(id % 10 < 8, 7, id) AS shop, string(rand(1)) AS note FROM range(0, 1000000, 1, 4))"))
        .contains(
            "the write to out: data skew in the window on shop",
            "docs/rewrites.md#aggregate-join-back");
    assertThat(
            diagnose(
                applications,
                "failed",
                "SELECT string(assert_true(id < 5, 'bad row')) AS checked FROM range(9)"))
        .contains("Failures", "bad row")
        .doesNotContain("opensesame");
    Legibility.check(folder.resolve("skewed.html"), folder.resolve("failed.html"));
  }

  private String diagnose(Applications applications, String name, String query) throws IOException {
    Path logs = Files.createDirectory(folder.resolve(name));
    List<String> command = new ArrayList<>(applications.command(query));
    command.addAll(
        1,
        List.of("--conf", "spark.eventLog.enabled=true", "--conf", "spark.eventLog.dir=" + logs));
    Skewbench.finish(new ProcessBuilder(command).directory(folder.toFile()));
    return Skewbench.in(folder)
        .run("diagnose", name, "--report", name + ".html")
        .succeeded()
        .replaceAll("\\s+", " ");
  }
}
