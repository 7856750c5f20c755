package io.skewbench.spark.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skewbench.core.Refusal;
import io.skewbench.core.hotkeys.KeyScan;
import io.skewbench.spark.engine.SparkEngine;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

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
        "Report,\n,\n" + CLEAN,
        "\uFEFFOrders, 2027\r\n\r\n" + CLEAN.replace(',', ';').replace("\n", "\r\n"),
        "sep=:\n" + CLEAN.replace(',', ':'),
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
        Arguments.of("id,name\n1,a,x\n2,b,y\n3,c,z\n", "does not name the 3 fields"),
        Arguments.of("id,name\na,a,x\nb,b,y\nc,c,z\n", "does not name the 3 fields"),
        Arguments.of(CLEAN + "8\n", "1 in the row '8'"),
        Arguments.of(CLEAN + "8,\"open\n9,x\n", "not closed"),
        Arguments.of("id,ID\n1,2\n", "two columns"),
        Arguments.of("id\ncaf\u00e9\n", "--encoding"),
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
    assertThatThrownBy(() -> rows(folder.toString(), false)).hasMessageContaining("Delta");
  }

  @Test
  void eachFileMayHaveItsOwnTitleAndANamedEncoding() throws IOException {
    Charset windows = Charset.forName("windows-1252");
    Files.writeString(Path.of(write("day=1/a.csv", "")), "Monday\nid;name\n1;café €\n", windows);
    Files.writeString(Path.of(write("day=2/a.csv", "")), "Tuesday\n\nid;name\n2;cafè\n", windows);
    SparkSession spark = SparkEngine.session().newSession();
    spark.conf().set(KeyScan.ENCODING, windows.name());
    assertThat(UserTable.read(spark, folder.toString(), false).collectAsList())
        .map(Row::toString)
        .containsExactlyInAnyOrder("[1,café €,1]", "[2,cafè,2]");
  }

  @Test
  void everySubfolderIsRead() throws IOException {
    write("a.csv", "id,n\n1,1\n");
    write("late/b.csv", "id,n\n2,1\n");
    write("late/later/c.csv", "id,n\n3,1\n");
    write("_temporary/d.csv", "id,n\n4,1\n");
    for (String path : List.of(folder.toString(), folder + "/*")) {
      assertThat(rows(path, false)).containsExactlyInAnyOrder("[1,1]", "[2,1]", "[3,1]");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "day=1/a.csv, b.csv, '', not partitioned alike",
    "day=1/a.csv, day=2/late/b.csv, '', mixes COLUMN=VALUE",
    "day=1/a.csv, _delta_log/0.json, day=1, Delta",
    "day=1/a.csv, _delta_log/0.json, day=1/a.csv, Delta",
    "day=1/a.csv, _delta_log/0.json, */*.csv, Delta",
    "t/a.csv, t/_delta_log/0.json, '', Delta",
    "t/a.csv, .hoodie/x, t, Hudi",
    "data/day=1/a.csv, metadata/v1.metadata.json, data, Iceberg",
    "data/day=1/a.csv, metadata/v1.metadata.json, data/day=1, Iceberg",
    "data/a.csv, metadata/00001-x.metadata.json, '', only its catalog",
    "base_0000001/a.csv, delta_0000002_0000002/a.csv, '', transactional Hive"
  })
  void filesThatWouldBeMiscountedAreRefused(String one, String other, String path, String cause)
      throws IOException {
    write(one, CLEAN);
    write(other, CLEAN);
    assertThatThrownBy(() -> rows(folder + "/" + path, false))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void aColumnThatSomeFilesLackIsNotTakenForNull(String format) {
    SparkSession spark = SparkEngine.session().newSession();
    String path = folder.toString();
    for (String columns : List.of("1 id, 7 k, struct(1 a, 2 b) s", "2 id, struct(3 a) s")) {
      spark.sql("select " + columns).write().mode("append").format(format).save(path);
    }
    Dataset<Row> table = UserTable.read(spark, path, false);
    assertThat(table.select("id", "s.a").collectAsList())
        .map(Row::toString)
        .containsExactlyInAnyOrder("[1,1]", "[2,3]");
    for (String column : List.of("k", "s.b")) {
      assertThatThrownBy(() -> UserTable.reading(path, table.select(column)::collectAsList))
          .isInstanceOf(Refusal.class)
          .hasMessageContaining("lacks the column " + column + " in some files")
          .hasMessageEndingWith("mergeSchema=true");
    }
    spark.conf().set("spark.sql." + format + ".mergeSchema", true);
    assertThat(UserTable.read(spark, path, false).where("k is null").collectAsList()).hasSize(1);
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
