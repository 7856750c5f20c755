package io.skewbench.cli.options;

import io.skewbench.core.Assignment;
import io.skewbench.core.Refusal;
import io.skewbench.core.tuning.SqlJob;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Option;

/** The options that say what a SQL script reads. */
public final class ScriptOptions {
  @Option(
      names = "--table",
      arity = "1..*",
      paramLabel = "NAME=PATH",
      description = "Files that the script reads as a table: Parquet, ORC, CSV or JSON Lines.")
  private List<String> tables = new ArrayList<>();

  @Option(
      names = "--var",
      paramLabel = "NAME=VALUE",
      description = "The value of a $${NAME} in the script; may be repeated.")
  private List<String> variables = new ArrayList<>();

  public boolean given() {
    return !tables.isEmpty() || !variables.isEmpty();
  }

  public SqlJob job(Path file) {
    Map<String, String> values = new TreeMap<>();
    variables.stream()
        .map(text -> Assignment.split("--var", text))
        .forEach(variable -> values.put(variable.getKey(), variable.getValue()));
    return new SqlJob(
        String.valueOf(file.getFileName()), TextFile.read(file), tablePaths(), values);
  }

  private Map<String, String> tablePaths() {
    Map<String, String> paths = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String text : tables) {
      Map.Entry<String, String> table = Assignment.split("--table", text);
      if (!table.getKey().matches("\\w+") || table.getValue().isEmpty()) {
        throw new Refusal(
            "--table "
                + table.getKey()
                + " needs a name of letters, digits and underscores, and a path");
      }
      if (paths.put(table.getKey(), TargetOptions.absolute(table.getValue())) != null) {
        throw new Refusal("two tables are called " + table.getKey() + "; give each its own name");
      }
    }
    return paths;
  }
}
