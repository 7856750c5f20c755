package io.skewbench.spark.scripts;

import io.skewbench.core.Refusal;
import io.skewbench.spark.internals.sql.Lexemes;
import io.skewbench.spark.internals.sql.Lexemes.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A SQL file, cut into statements. Variables are filled in afterwards, so no value can add a
 * statement. A variable's value is the one given, or else that of the script's own latest SET.
 */
public final class Script {
  private static final String PREFIX = "(?:(?:hivevar|hiveconf|sparkconf|spark|var):)?";
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{" + PREFIX + "([^\\s{}]+)}");
  private static final Pattern SET =
      Pattern.compile("(?is)SET\\s+`?" + PREFIX + "([^\\s=`]+)`?\\s*=\\s*(.*)");

  private final String name;
  private final String text;
  private final Map<String, String> variables;
  private final List<SqlStatement> statements = new ArrayList<>();

  /** By where a variable starts in the text: how it is written, and what it stands for. */
  private final NavigableMap<Integer, Filling> fillings = new TreeMap<>();

  private final Set<String> tablesReadAfterWriting = ConcurrentHashMap.newKeySet();

  private record Filling(int length, String value) {}

  private Script(String name, String text, Map<String, String> variables) {
    this.name = name;
    this.text = text;
    this.variables = Map.copyOf(variables);
  }

  /**
   * Needs no session.
   *
   * @param name what messages call the script
   * @throws Refusal if it holds no statement, or a variable has no value
   */
  public static Script parse(String name, String text, Map<String, String> variables) {
    Script script = new Script(name, text, variables);
    Map<String, String> values = new HashMap<>(variables);
    List<Span> words = new ArrayList<>();
    for (Span word : Lexemes.of(text)) {
      if (text.charAt(word.start()) == ';') {
        script.add(words, values);
        words.clear();
      } else {
        words.add(word);
      }
    }
    script.add(words, values);
    if (script.statements.isEmpty()) {
      throw new Refusal(name + " holds no SQL statement; give the file of the job");
    }
    return script;
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  public Map<String, String> variables() {
    return variables;
  }

  public List<SqlStatement> statements() {
    return List.copyOf(statements);
  }

  /** This script with other text in the place of one statement. */
  public Script with(SqlStatement statement, String replacement) {
    return parse(
        name,
        text.substring(0, statement.start()) + replacement + text.substring(statement.end()),
        variables);
  }

  /**
   * Where a place in the statement's SQL lies in the text; inside a value, where its variable
   * starts.
   */
  public int offsetOf(SqlStatement statement, int indexInSql) {
    int offset = statement.start() + indexInSql;
    for (Map.Entry<Integer, Filling> entry :
        fillings.subMap(statement.start(), statement.end()).entrySet()) {
      Filling filling = entry.getValue();
      if (offset < entry.getKey() + filling.value().length()) {
        return Math.min(offset, entry.getKey());
      }
      offset += filling.length() - filling.value().length();
    }
    return offset;
  }

  /** The stored tables that its runs have found it to read after writing to them. */
  Set<String> tablesReadAfterWriting() {
    return tablesReadAfterWriting;
  }

  Refusal refusal(int line, String causeAndRemedy) {
    return new Refusal(name + ", line " + line + ": " + causeAndRemedy);
  }

  private void add(List<Span> words, Map<String, String> values) {
    if (words.isEmpty()) {
      return;
    }
    int start = words.get(0).start();
    int end = words.get(words.size() - 1).end();
    StringBuilder sql = new StringBuilder();
    int copied = start;
    for (Matcher variable = VARIABLE.matcher(text).region(start, end); variable.find(); ) {
      int at = variable.start();
      if (words.stream().anyMatch(word -> word.start() <= at && at < word.end())) {
        String value = values.get(variable.group(1));
        if (value == null) {
          throw refusal(
              lineOf(at),
              "the variable %s has no value; add --var %<s=VALUE".formatted(variable.group(1)));
        }
        fillings.put(at, new Filling(variable.end() - at, value));
        sql.append(text, copied, at).append(value);
        copied = variable.end();
      }
    }
    sql.append(text, copied, end);
    statements.add(
        new SqlStatement(statements.size() + 1, lineOf(start), start, end, sql.toString()));
    Matcher set = SET.matcher(sql);
    if (set.matches() && !variables.containsKey(set.group(1))) {
      values.put(set.group(1), set.group(2));
    }
  }

  private int lineOf(int offset) {
    return (int) text.substring(0, offset + 1).lines().count();
  }
}
