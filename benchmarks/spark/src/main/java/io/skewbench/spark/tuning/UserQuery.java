package io.skewbench.spark.tuning;

import io.skewbench.core.Refusal;
import io.skewbench.core.tuning.Candidate;
import io.skewbench.spark.input.UserTable;
import io.skewbench.spark.internals.Statements;
import java.util.Map;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * The user's tables and SQL in a session. Nothing but a query is ever submitted: Spark runs a
 * command on sight.
 */
final class UserQuery {
  private UserQuery() {}

  static void register(SparkSession session, Map<String, String> tables) {
    tables.forEach(
        (name, path) ->
            UserTable.read(session, path, true).createOrReplaceTempView("`" + name + "`"));
  }

  static void check(SparkSession session, Candidate candidate) {
    try {
      if (!Statements.isPlainQuery(session, candidate.sql())) {
        throw new Refusal(
            subject(candidate)
                + " is not a plain query, and tune runs nothing that could change data; keep only its SELECT");
      }
    } catch (AnalysisException e) {
      throw invalid(candidate, e);
    }
  }

  static Dataset<Row> of(SparkSession session, Candidate candidate) {
    check(session, candidate);
    try {
      return session.sql(candidate.sql());
    } catch (Exception e) {
      // Checked, though Scala does not declare it.
      if (e instanceof AnalysisException analysis) {
        throw invalid(candidate, analysis);
      }
      throw e;
    }
  }

  private static Refusal invalid(Candidate candidate, AnalysisException e) {
    String cause = e.getSimpleMessage().strip().lines().findFirst().orElse("");
    return new Refusal(
        subject(candidate)
            + " is not one valid query on these tables ("
            + cause
            + "); correct it, or add a --table",
        e);
  }

  private static String subject(Candidate candidate) {
    return candidate.name().equals(Candidate.YOURS) ? "the --sql file" : candidate.name();
  }
}
