package io.skewbench.spark.internals;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoDir;
import org.apache.spark.sql.catalyst.plans.logical.ParsedStatement;
import org.apache.spark.sql.catalyst.plans.logical.ScriptTransformation;
import org.apache.spark.sql.catalyst.trees.TreeNode;

/** Looks at SQL with Spark's parser alone, which runs nothing. */
public final class Statements {
  private Statements() {}

  /**
   * Whether the text is one query that writes nothing and starts no program. It must open as the
   * grammar's query does, which no command or script can, and hold no write further in.
   */
  public static boolean isPlainQuery(SparkSession session, String sql) throws ParseException {
    var parser = session.sessionState().sqlParser();
    if (writes(parser.parsePlan(sql))) {
      return false;
    }
    try {
      parser.parseQuery(sql.replaceFirst("(?:;(?:\\s|--[^\\n']*)*+)++$", ""));
      return true;
    } catch (ParseException command) {
      return false;
    }
  }

  private static boolean writes(TreeNode<?> node) {
    return node instanceof Command
        || node instanceof ParsedStatement
        || node instanceof InsertIntoDir
        || node instanceof ScriptTransformation
        || Scala.list(node.children()).stream().anyMatch(Statements::writes)
        || Scala.list(node.innerChildren()).stream().anyMatch(Statements::writes);
  }
}
