package io.skewbench.spark.rewrites.query;

import io.skewbench.core.hotkeys.KeyCounts;
import io.skewbench.core.rewrites.Hindrance;
import io.skewbench.diagnosis.aqe.SkewRule;
import io.skewbench.spark.hotkeys.KeyCounter;
import io.skewbench.spark.internals.Scala;
import io.skewbench.spark.internals.plans.AnalysedQuery;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;

/**
 * Runs queries of our own as they would run at a place in the statement, with its CTEs and
 * variables.
 */
public final class Probes {
  private final SparkSession session;
  private final Syntax place;
  private final Memory memory;

  /** Shared by all probes of a statement, so that no query is analysed or counted twice. */
  public static final class Memory {
    private final Map<String, Optional<AnalysedQuery>> analysed = new HashMap<>();
    private final Map<String, KeyCounts> counted = new HashMap<>();
  }

  public Probes(SparkSession session, Syntax place, Memory memory) {
    this.session = session;
    this.place = place;
    this.memory = memory;
  }

  public String setting(String key) {
    return session.conf().get(key);
  }

  public SkewRule rule() {
    return SkewRule.of(Scala.map(session.conf().getAll()));
  }

  public Probes at(Syntax other) {
    return new Probes(session, other, memory);
  }

  public int partitions() {
    return Integer.parseInt(setting("spark.sql.shuffle.partitions"));
  }

  /** Empty if the query does not resolve. */
  public Optional<AnalysedQuery> tryToAnalyse(String query) {
    return memory.analysed.computeIfAbsent(inScope(query), this::resolve);
  }

  private Optional<AnalysedQuery> resolve(String sql) {
    try {
      return Optional.of(new AnalysedQuery(session.sql(sql)));
    } catch (Exception e) {
      if (e instanceof AnalysisException) {
        return Optional.empty();
      }
      throw e;
    }
  }

  public AnalysedQuery analyse(String query) {
    return tryToAnalyse(query).orElseThrow(() -> new Hindered(Hindrance.NOT_SEPARABLE));
  }

  /** The types of expressions over a FROM clause. */
  public List<DataType> types(List<String> values, String input) {
    return values.isEmpty()
        ? List.of()
        : analyse(select(values, input)).columns().stream()
            .map(AnalysedQuery.Output::type)
            .toList();
  }

  public List<Row> rows(String query) {
    return run(inScope(query), Dataset::collectAsList);
  }

  /** One pass over the input, with a sketch in each task. No keys are one key, of all rows. */
  public KeyCounts count(List<String> keys, List<DataType> types, String input) {
    List<String> columns =
        IntStream.range(0, keys.size())
            .mapToObj(i -> Literals.readable(keys.get(i), types.get(i)))
            .toList();
    return memory.counted.computeIfAbsent(
        inScope(select(keys.isEmpty() ? List.of("0") : columns, input)),
        sql -> run(sql, rows -> KeyCounter.count(rows, partitions(), 1)));
  }

  public HotValues hot(List<String> keys, String input) {
    List<DataType> types = types(keys, input);
    KeyCounts counts = count(keys, types, input);
    var rows = HotValues.rowsByKey(counts);
    var hot = HotValues.among(rows, counts.rows(), partitions());
    return new HotValues(
        types,
        false,
        hot,
        hot.stream().mapToLong(key -> rows.getOrDefault(key, 0L)).sum(),
        counts.rows());
  }

  /** A query for the values, where the input is what follows FROM. */
  public static String select(List<String> values, String input) {
    return "SELECT " + String.join(", ", values) + " FROM " + input;
  }

  public static String filtered(String from, List<String> conditions) {
    return conditions.isEmpty()
        ? from
        : from + conditions.stream().collect(Collectors.joining(") AND (", " WHERE (", ")"));
  }

  /** An input may fail on rows that the filters of the query around it keep away. */
  private <T> T run(String sql, Function<Dataset<Row>, T> action) {
    try {
      return action.apply(session.sql(sql));
    } catch (Exception e) {
      if (e instanceof org.apache.spark.SparkThrowable) {
        throw new Hindered(Hindrance.NOT_SEPARABLE, e);
      }
      throw e;
    }
  }

  /** A CTE sees only those before it, so that one named like a table still reads the table. */
  private String inScope(String query) {
    String text = query;
    for (Syntax with : place.ancestors().flatMap(outer -> outer.child("Ctes").stream()).toList()) {
      Hindered.unless(!(with.has("RECURSIVE") && with.contains(place)), Hindrance.NOT_SEPARABLE);
      List<String> visible =
          with.children("NamedQuery").stream()
              .takeWhile(cte -> !cte.contains(place))
              .map(Syntax::sql)
              .toList();
      if (!visible.isEmpty()) {
        text =
            (with.has("RECURSIVE") ? "WITH RECURSIVE " : "WITH ")
                + String.join(", ", visible)
                + " ("
                + text
                + ")";
      }
    }
    return place.fill(text);
  }
}
