package io.skewbench.spark.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skewbench.core.Refusal;
import io.skewbench.spark.engine.SparkEngine;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class UserTableTest {
  private static final String CLEAN = "id,name\n007,\"\"\n7,\n";

  /** Longer than the part that is inspected before reading. */
  private static final String LONG = "id,name\n" + ("1," + "x".repeat(999) + "\n").repeat(1100);

  @TempDir Path folder;

  @AfterAll
  static void stop() {
    SparkEngine.stop();
  }

  static Stream<String> savedForms() {
    return Stream.of(
        CLEAN,
        "\uFEFF" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(',', ';'),
        CLEAN.replace(',', '\t').replace('\n', '\r'),
        CLEAN.replace(",", ", "),
        "\n" + CLEAN + "\n,\n",
        "{\"id\":\"007\",\"name\":\"\"}\n\n{\"id\":7}\n");
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void valuesStayAsWrittenHoweverTheFileWasSaved(String text) throws IOException {
    String file = write("orders [2].txt", text);
    assertThat(UserTable.read(SparkEngine.session(), file, false).columns())
        .containsExactly("id", "name");
    assertThat(rows(file, false)).containsExactly("[007,]", "[7,null]");
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        Arguments.of("Report\n" + CLEAN, "title"),
        Arguments.of("Report,\n" + CLEAN, "title"),
        Arguments.of("Report\n" + CLEAN.replace(',', ';'), "title"),
        Arguments.of(CLEAN + "8\n", "1 in the row '8'"),
        Arguments.of(CLEAN + "8,\"open\n9,x\n", "not closed"),
        Arguments.of("id,ID\n1,2\n", "two columns"),
        Arguments.of("a,b;c\n1,2;3\n", "two separators"),
        Arguments.of("id\ncaf\u00e9\n", "UTF-8"),
        Arguments.of("[{\"id\":1}]", "JSON array"),
        Arguments.of("{\"id\":1}\n{\"id\":\n", "not JSON Lines"),
        Arguments.of("PAR1 and no footer", "damaged"),
        Arguments.of("", "is empty"),
        Arguments.of("# note\n{\"id\":1}\n", "above its JSON"),
        Arguments.of(LONG + "2,\"open\n3,x\n", "not to be closed, before open"),
        Arguments.of(LONG + "2\n", "fields"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("faults")
  void aFaultIsRefusedWithItsCause(String text, String cause) throws IOException {
    Path file = Files.writeString(folder.resolve("t"), text, StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> rows(file.toString(), false))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(cause);
  }

  @Test
  void quotesMayHoldSeparatorsLineBreaksAndQuotes() throws IOException {
    assertThat(rows(write("a.csv", "a,b\n1,\"x\n2,\"\"y\"\"\"\n"), false))
        .containsExactly("[1,x\n2,\"y\"]");
    assertThat(rows(write("b.csv", "a,b\n1,\"x \\\"y\\\" z\"\n"), false))
        .containsExactly("[1,x \"y\" z]");
  }

  @Test
  void onlyPlainNumbersBecomeNumbers() throws IOException {
    write("day=01/n=1/a.csv", ",id,price,long\n0,007,1.5,12345678901234567890\n1,7,2,1\n");
    Dataset<Row> table = UserTable.read(SparkEngine.session(), folder.toString(), true);

    assertThat(table.schema().simpleString())
        .isEqualTo("struct<_c0:bigint,id:string,price:double,long:string,day:string,n:bigint>");
    assertThat(table.first()).hasToString("[0,007,1.5,12345678901234567890,01,1]");
  }

  @Test
  void filesWithDifferentHeadersAreRefused() throws IOException {
    write("a.csv", CLEAN);
    write("b.csv", "name,id\nx,1\n");
    assertThatThrownBy(() -> rows(folder + "/*.csv", false))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("different headers");
  }

  @Test
  void readsCompressedTextAndOrc() throws IOException {
    Path gzip = folder.resolve("a.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(gzip))) {
      out.write(CLEAN.getBytes(UTF_8));
    }
    String orc = folder.resolve("orc").toUri().toString();
    UserTable.read(SparkEngine.session(), gzip.toString(), false).write().orc(orc);

    assertThat(rows(orc, false)).containsExactly("[007,]", "[7,null]");
  }

  @Test
  void aTableFormatsRawFilesAreRefused() throws IOException {
    write("_delta_log/0.json", "{}");
    assertThatThrownBy(() -> rows(folder.toString(), false)).hasMessageContaining("Delta table");
  }

  private String write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text).toString();
  }

  private static List<String> rows(String path, boolean inferTypes) {
    Dataset<Row> table = UserTable.read(SparkEngine.session(), path, inferTypes);
    return UserTable.reading(path, table::collectAsList).stream().map(Row::toString).toList();
  }
}
