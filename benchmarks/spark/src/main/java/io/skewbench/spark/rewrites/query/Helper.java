package io.skewbench.spark.rewrites.query;

import java.util.ArrayList;
import java.util.List;

/** Names for a subquery that a rewrite joins to the user's rows, and for its columns. */
public final class Helper {
  private final Select select;
  private final String name;
  private final List<String> matches = new ArrayList<>();
  private int values;

  public Helper(Select select, String wish) {
    this.select = select;
    this.name = select.fresh(wish);
  }

  /** A column of the subquery. */
  public record Field(String definition, String name, String reference) {}

  public String name() {
    return name;
  }

  /** A column that is joined to this value of the user's rows. */
  public Field key(String value) {
    return key(value, "key" + (matches.size() + 1));
  }

  public Field key(String value, String wish) {
    Field key = field(value, wish);
    matches.add(value + " <=> " + key.reference());
    return key;
  }

  public Field value(String value) {
    values++;
    return field(value, "value" + values);
  }

  /** The condition that joins it. NULL is a key like any other. */
  public String sameKeys() {
    return matches.isEmpty() ? "true" : String.join(" AND ", matches);
  }

  private Field field(String value, String wish) {
    String column = select.fresh(wish);
    return new Field(value + " AS " + column, column, name + "." + column);
  }
}
