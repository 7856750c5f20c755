package io.skewbench.cli.tune;

import io.skewbench.cli.options.TargetOptions;
import io.skewbench.cli.options.TextFile;
import io.skewbench.core.Assignment;
import io.skewbench.core.Refusal;
import io.skewbench.core.Shell;
import io.skewbench.core.runs.VariantRun;
import io.skewbench.core.secrets.Secrets;
import io.skewbench.core.tuning.Candidate;
import io.skewbench.core.tuning.Survey;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The user's tables, query and candidates. */
final class QueryOptions {
  @Option(
      names = "--table",
      required = true,
      arity = "1..*",
      paramLabel = "NAME=PATH",
      description = "A table that the query reads: Parquet, ORC, CSV or JSON Lines.")
  private List<String> tables = new ArrayList<>();

  @Option(
      names = "--sql",
      required = true,
      paramLabel = "FILE",
      description = "One query. Anything that could change data is refused.")
  private Path sql;

  @Option(
      names = "--try",
      paramLabel = "KEY=A,B",
      description =
          "Values of a Spark setting; several settings are tried in every combination. Default: chosen from the query's stages.")
  private List<String> tries = new ArrayList<>();

  @Option(
      names = "--alt",
      paramLabel = "FILE",
      description = "A rewrite of the query; may be repeated.")
  private List<Path> rewrites = new ArrayList<>();

  Survey survey(Secrets secrets) {
    Set<String> names = new HashSet<>(Set.of(Candidate.YOURS));
    List<Candidate> rewritten = new ArrayList<>();
    for (Path file : rewrites) {
      if (!names.add(name(file))) {
        throw new Refusal("two candidates would be called " + name(file) + "; rename " + file);
      }
      rewritten.add(query(name(file), file));
    }
    return new Survey(tablePaths(), query(Candidate.YOURS, sql), rewritten, triedValues(secrets));
  }

  /** The command that tries one candidate on a cluster, under the user's own settings. */
  String onCluster(VariantRun candidate, Map<String, String> redactedConf) {
    List<String> words =
        new ArrayList<>(List.of("skewbench", "tune", "--master", "URL", "--sql", sql.toString()));
    tables.forEach(table -> words.addAll(List.of("--table", table)));
    redactedConf.forEach(
        (key, value) ->
            words.addAll(
                key.equals("spark.master") ? List.of() : List.of("--conf", key + "=" + value)));
    candidate.conf().forEach((key, value) -> words.addAll(List.of("--try", key + "=" + value)));
    rewrites.stream()
        .filter(file -> candidate.variant().params().containsValue(name(file)))
        .forEach(file -> words.addAll(List.of("--alt", file.toString())));
    return Shell.command(words);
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

  private Map<String, List<String>> triedValues(Secrets secrets) {
    Map<String, List<String>> values = new TreeMap<>();
    for (String text : tries) {
      Map.Entry<String, String> setting = Assignment.split("--try", text);
      if (!secrets.mayLabel(setting.getKey(), setting.getValue())) {
        throw new Refusal(
            "--try "
                + setting.getKey()
                + " is a secret, and candidates are stored by value; pass it with --conf");
      }
      Stream<String> earlier = values.getOrDefault(setting.getKey(), List.of()).stream();
      values.put(
          setting.getKey(),
          Stream.concat(earlier, Stream.of(setting.getValue().split(",", -1)).map(String::strip))
              .distinct()
              .toList());
    }
    return values;
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName());
  }

  private static Candidate query(String name, Path file) {
    String text = TextFile.read(file);
    if (text.isBlank()) {
      throw new Refusal(file + " is empty; put one query in it");
    }
    return new Candidate(name, text, Map.of());
  }
}
