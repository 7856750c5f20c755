package io.skewbench.cli.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.skewbench.cli.Invocation;
import io.skewbench.cli.Main;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

class CompareCommandTest {
  private static final String RESULTS =
      """
      [{"benchmark": "a.Sort.quick", "mode": "avgt", "jdkVersion": "%s", "jvmArgs": [%s],
        "params": {"text": "<b>|@all\\u001b*", "url": "pg://me:hunter2@db"},
        "primaryMetric": {"score": 1, "scoreUnit": "%s", "rawData": [[%s], [%4$s], [%4$s]]}}]
      """;

  @TempDir Path folder;
  private Path base;
  private Path head;

  @BeforeEach
  void writeADoubling() throws IOException {
    base =
        Files.writeString(folder.resolve("base.json"), RESULTS.formatted("17", "", "ms/op", "1"));
    head =
        Files.writeString(
            folder.resolve("head.json"),
            RESULTS.formatted("21", "\"-Xmx1g\", \"-Dpassword=hunter2\"", "us/op", "2000"));
  }

  @Test
  void textGivesTheRatioTheDifferencesAndTheVerdict() {
    Invocation run = Invocation.of("compare", base, head);
    assertThat(run.exitCode()).isOne();
    assertThat(run.out())
        .containsPattern(
            "regression +Sort.quick .* 1 ms/op +2 ms/op +100% longer \\(\\d\\d% to 1\\d\\d%\\) +3/3")
        .contains("JDK differs: 17 in BASE; 21 in HEAD.", "-Xmx1g")
        .doesNotContain("\u001b")
        .containsPattern("^FAIL: 1 regression. Start with Sort.quick .*: 100% longer ");
  }

  @Test
  void jsonHasThePromisedKeys() throws IOException {
    JsonNode json = Invocation.of("compare", head, base, "--format", "json").json(0);
    assertThat(json.get("verdict").asText()).isEqualTo("pass");
    JsonNode benchmark = json.at("/benchmarks/0");
    assertThat(benchmark.fieldNames())
        .toIterable()
        .contains("benchmark", "mode", "params", "low", "high");
    assertThat(benchmark.get("verdict").asText()).isEqualTo("improvement");
    assertThat(benchmark.get("ratio").asDouble()).isCloseTo(0.5, within(1e-9));
  }

  @Test
  void markdownKeepsParametersAsText() {
    assertThat(Invocation.of("compare", base, head, "--format", "markdown").out())
        .startsWith("### FAIL")
        .contains("text=\\<b\\>\\|@&#8203;all\\\\x1b\\*");
  }

  @Test
  void junitIsWellFormedAndCountsTheFailure() throws Exception {
    byte[] xml = Invocation.of("compare", base, head, "--format", "junit").out().getBytes(UTF_8);
    Element suite =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(xml))
            .getDocumentElement();
    assertThat(suite.getAttribute("failures")).isEqualTo("1");
    assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
        .contains("text=<b>", "regression, 100% longer");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "markdown", "json", "junit"})
  void secretsReachNoFormatAndNoReport(String format) throws IOException {
    Path report = folder.resolve("report.html");
    assertThat(Invocation.of("compare", base, head, "--format", format, "--report", report).out())
        .contains("Sort")
        .doesNotContain("hunter2");
    assertThat(Files.readString(report)).contains("Sort.quick").doesNotContain("hunter2");
  }

  @Test
  void aHigherThresholdLetsItPass() {
    assertThat(Invocation.of("compare", base, head, "--threshold", "150%").exitCode()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "--threshold=-1,not a percentage",
    "--detect=NaN,not a percentage",
    "--detect=1,at least --threshold",
    "--exclude=(,not a regular expression",
    "--metric=gc.alloc.rate.norm,-prof gc"
  })
  void badOptionsAreRefused(String option, String words) {
    assertThat(Invocation.of("compare", base, head, option).refusal()).contains(words);
  }

  @Test
  void whatIsNoResultIsRefusedAndAResultIsNeverOverwritten() {
    assertThat(Invocation.of("compare", base, folder).refusal()).contains("has no jmh-result.json");
    assertThat(Invocation.of("compare", base, folder.resolve("absent")).refusal())
        .contains("cannot read");
    assertThat(Invocation.of("compare", base, head, "--report", base).refusal())
        .contains("base.json");
    assertThat(base).content().startsWith("[{");
  }

  @Test
  void aVerdictThatCannotBeWrittenIsNoPass() {
    StringWriter err = new StringWriter();
    PrintWriter closed = new PrintWriter(new StringWriter());
    closed.close();
    assertThat(Main.run(closed, new PrintWriter(err), "compare", base.toString(), base.toString()))
        .isEqualTo(2);
    assertThat(err.toString()).contains("standard output").hasLineCount(1);
  }
}
