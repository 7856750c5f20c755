package io.skewbench.spark.internals.plans;

import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Spark's own grammar. Unlike a plan, its parse tree keeps every clause and its place in the text.
 */
public final class Grammar {
  private Grammar() {}

  /** Under the session's settings. Empty for a statement that only an extension's parser reads. */
  public static Optional<ParserRuleContext> parse(SparkSession session, String statement) {
    return SQLConf.withExistingConf(session.sessionState().conf(), () -> parse(statement));
  }

  private static Optional<ParserRuleContext> parse(String statement) {
    try {
      return Optional.of(
          CatalystSqlParser$.MODULE$.parse(statement, SqlBaseParser::singleStatement));
    } catch (Exception e) {
      if (e instanceof ParseException) {
        return Optional.empty();
      }
      throw e;
    }
  }
}
