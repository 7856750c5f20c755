package io.skewbench.core.stages;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The kinds of operator, as far as their remedies differ. */
public enum Operator {
  JOIN,
  WINDOW,
  AGGREGATE,
  /** It gathers a group's rows: {@code collect_list}, {@code collect_set}, {@code mapGroups}. */
  LIST,
  SORT,
  /** A repartition that feeds a write. */
  WRITE,
  REPARTITION,
  EXPLODE,
  COALESCE,
  SCAN,
  OTHER;

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
