package io.skewbench.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.cli.Main;
import io.skewbench.verdict.jmh.BenchmarkId;
import io.skewbench.verdict.jmh.JmhFile;
import io.skewbench.verdict.jmh.JmhMetric;
import io.skewbench.verdict.jmh.JmhMode;
import io.skewbench.verdict.jmh.JmhResult;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportCommandTest {
  @TempDir private Path folder;
  private final StringWriter err = new StringWriter();

  @Test
  void oneJmhResultGivesItsScores() throws IOException {
    assertThat(report(result("a.json", 123.4))).isZero();
    assertThat(Files.readString(page())).contains("Sort.quick", "<td>123.4</td>");
  }

  @Test
  void severalSayInWhichRunABenchmarkChangedWithoutFailing() throws IOException {
    assertThat(report(result("a.json", 100), result("b.json", 10_000), result("c.json", 10_000)))
        .isZero();
    assertThat(Files.readString(page()))
        .contains("<h2>History</h2>", "Look at run 2 (b.json)", "100 times as long")
        .doesNotContain("PASS");
  }

  @Test
  void badInputWritesNothing() throws IOException {
    assertThat(report(result("a.json", 1), Files.writeString(folder.resolve("b.json"), "[{")))
        .isEqualTo(2);
    assertThat(err.toString()).contains("b.json").hasLineCount(1);
    assertThat(page()).doesNotExist();
  }

  private Path result(String name, double score) {
    BenchmarkId id = new BenchmarkId("a.Sort.quick", JmhMode.AVERAGE_TIME, Map.of(), 1);
    JmhMetric forks =
        JmhMetric.of(
            "ms/op", new double[] {score - 1}, new double[] {score}, new double[] {score + 1});
    Path file = folder.resolve(name);
    JmhFile.write(file, List.of(JmhResult.of(id, forks, Map.of())));
    return file;
  }

  private Path page() {
    return folder.resolve("page.html");
  }

  private int report(Path... inputs) {
    return Main.run(
        new PrintWriter(new StringWriter()),
        new PrintWriter(err),
        Stream.concat(
                Stream.of("report", "--out", page().toString()),
                Stream.of(inputs).map(Path::toString))
            .toArray(String[]::new));
  }
}
