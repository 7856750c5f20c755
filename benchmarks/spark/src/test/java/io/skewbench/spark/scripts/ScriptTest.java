package io.skewbench.spark.scripts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skewbench.core.Refusal;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ScriptTest {
  @Provide
  Arbitrary<List<String>> statements() {
    return Arbitraries.of(
            "SELECT ';'",
            "SELECT 'it\\'s;' AS `a;``b`",
            "select r'\\' , \";\"",
            "SELECT /* ; /* ; */ ; */ 1",
            "SELECT -- don't;\n 2",
            "SELECT /*+ REPARTITION(2) */ '😀é--'",
            "SET a.b=/x/y")
        .list()
        .ofMinSize(1)
        .ofMaxSize(5);
  }

  @Provide
  Arbitrary<String> separators() {
    return Arbitraries.of(";", " ;;\r\n", "; -- don't ${remove}\n", "\n/* 😀; */;\n\n");
  }

  @Property(tries = 100, seed = "1")
  void onlyASemicolonOutsideQuotesAndCommentsEndsAStatement(
      @ForAll("statements") List<String> statements, @ForAll("separators") String separator) {
    String text = "\uFEFF" + String.join(separator, statements) + separator;
    List<SqlStatement> found = Script.parse("job.sql", text, Map.of()).statements();
    assertThat(found).map(SqlStatement::sql).isEqualTo(statements);
    assertThat(found).map(each -> text.substring(each.start(), each.end())).isEqualTo(statements);
  }

  @Test
  void aGivenValueWinsOverTheScriptsOwnAndAddsNoStatement() {
    Script script =
        Script.parse(
            "job.sql",
            "SET a=1;\r\nSET hivevar:b = 2;\r\n\r\nSELECT ${a}, /* ${c} */ '${hivevar:b}'",
            Map.of("a", "7; DROP TABLE t"));
    assertThat(script.statements()).hasSize(3);
    assertThat(script.statements().get(2).line()).isEqualTo(4);
    assertThat(script.statements().get(2).sql())
        .isEqualTo("SELECT 7; DROP TABLE t, /* ${c} */ '2'");
  }

  @Test
  void anUnsetVariableIsRefusedByNameAndLine() {
    assertThatThrownBy(
            () -> Script.parse("job.sql", "SELECT 1;\nSELECT 2\nWHERE d = '${day}'", Map.of()))
        .isInstanceOf(Refusal.class)
        .hasMessage("job.sql, line 3: the variable day has no value; add --var day=VALUE");
  }

  @Test
  void aFileOfCommentsIsRefused() {
    assertThatThrownBy(() -> Script.parse("job.sql", "-- to do\n;", Map.of()))
        .hasMessageContaining("no SQL statement");
  }

  @Test
  void aPlaceInTheSqlLeadsBackToTheText() {
    Script script =
        Script.parse(
            "job.sql", "SELECT 1; SELECT ${x} + ${y} AS sum", Map.of("x", "1000000", "y", "2"));
    SqlStatement last = script.statements().get(1);
    assertThat(script.offsetOf(last, last.sql().indexOf("AS")))
        .isEqualTo(script.text().indexOf("AS"));
    assertThat(script.offsetOf(last, last.sql().indexOf("000")))
        .isEqualTo(script.text().indexOf("${x}"));
    assertThat(script.with(last, "SELECT ${y}").statements().get(1).sql()).isEqualTo("SELECT 2");
  }
}
