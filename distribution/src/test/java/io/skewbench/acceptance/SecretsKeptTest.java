package io.skewbench.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.skewbench.core.Json;
import io.skewbench.core.secrets.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every made-up secret holds FAKE, which nothing that skewbench prints or writes may. */
class SecretsKeptTest {
  private static final String SETTINGS =
      """
      spark.hadoop.fs.s3a.secret.key   FAKEs3secret1
      spark.hadoop.fs.azure.account.key.x.dfs.core.windows.net=FAKEazureKey2
      spark.hadoop.fs.azure.sas.c.x.blob.core.windows.net sv=2022&sig=FAKEsas3
      spark.myapp.url jdbc:fake:db;password=FAKEjdbc4
      spark.hadoop.fs.gs.auth.service.account.private.key FAKEgcs5
      spark.myapp.odbc UID=a;PWD=FAKEpwd6
      spark.executorEnv.API_KEY FAKEapi7
      spark.sql.catalog.prod.credential client1:FAKEiceberg8
      spark.executor.defaultJavaOptions -Dlogin=FAKEflag9
      spark.app.name nightly for FAKEgcs5
      spark.logConf true
      spark.log.level INFO
      """;

  @TempDir Path folder;

  @Test
  void aSweepItsLogAndItsEventLogsDiagnosisShowNone() throws IOException {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    clean(
        "sweep",
        "skew-join",
        "-p",
        "aqe=skew",
        "--profile",
        "smoke",
        "--out",
        "out/run",
        "--properties-file",
        settings(),
        "--conf",
        "spark.myapp.typed=FAKEtyped10",
        "--conf",
        "spark.eventLog.enabled=true",
        "--conf",
        "spark.eventLog.dir=" + logs);
    assertThat(folder.resolve("out/run/engine.log"))
        .content()
        .contains("spark.myapp.odbc=" + Secrets.REDACTED);
    String log = logs.toFile().listFiles()[0].toString();
    assertThat(clean("diagnose", log, "--format", "json")).contains("nightly for");
    clean("diagnose", log, "--report", "out/diagnosis.html");
    assertFilesAreClean();
  }

  @Test
  @Tag("extra")
  void aTuneShowsNoneAndMayStillTryACodec() throws IOException {
    Files.writeString(folder.resolve("t.csv"), "k\n1\n1\n2\n");
    Path sql = Files.writeString(folder.resolve("q.sql"), "SELECT k, count(*) FROM t GROUP BY k");
    assertThat(
            clean(
                "tune",
                "--sql",
                sql.toString(),
                "--table",
                "t=" + folder.resolve("t.csv"),
                "--try",
                "spark.io.compression.codec=zstd",
                "--properties-file",
                settings(),
                "--out",
                "out/tune",
                "--profile",
                "smoke"))
        .contains("zstd");
    assertFilesAreClean();
  }

  @Test
  void anOlderRunDoesNotPassItsSecretsOn() throws IOException {
    ObjectNode run =
        Json.read(Skewbench.ROOT.resolve("results/reference/run.json"), ObjectNode.class);
    ((ObjectNode) run.get("settings")).put("spark.executorEnv.ANYTHING", "FAKEold1");
    ((ArrayNode) run.get("command"))
        .add("--conf")
        .add("spark.myapp.typed=FAKEold2")
        .add("--data-dir")
        .add(folder.resolve("data").toString());
    ((ArrayNode) run.get("jvmArgs")).add("-Dlogin=FAKEold3");
    Path old = Files.createDirectory(folder.resolve("old"));
    Json.write(old.resolve("run.json"), run);
    Files.copy(
        Skewbench.ROOT.resolve("results/reference/jmh-result.json"),
        old.resolve("jmh-result.json"));
    clean("report", "old", "--out", "out/report.html");
    assertThat(
            clean(
                "compare",
                Skewbench.ROOT.resolve("results/reference").toString(),
                old.toString(),
                "--report",
                "out/comparison.html"))
        .contains("spark.executorEnv.ANYTHING");
    assertFilesAreClean();
  }

  @Test
  void aRefusalDoesNotQuoteASignedPath() {
    assertThat(Skewbench.in(folder).run("diagnose", "/no/such/log?sv=1&sig=FAKEsas").refused())
        .contains("/no/such/log")
        .doesNotContain("FAKE");
  }

  private String settings() throws IOException {
    return Files.writeString(folder.resolve("secrets.conf"), SETTINGS).toString();
  }

  private String clean(String... arguments) {
    Skewbench.Result result = Skewbench.in(folder).run(arguments);
    assertThat(result.succeeded() + result.err()).doesNotContain("FAKE");
    return result.out();
  }

  private void assertFilesAreClean() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("out"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String unwanted =
            file.toString().endsWith(".html") ? "FAKE|" + Pattern.quote(folder.toString()) : "FAKE";
        assertThat(
                Pattern.compile(".{0,80}(" + unwanted + ")")
                    .matcher(Files.readString(file))
                    .results()
                    .map(found -> found.group()))
            .as(file.toString())
            .isEmpty();
      }
    }
  }
}
