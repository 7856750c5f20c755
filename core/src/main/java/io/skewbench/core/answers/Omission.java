package io.skewbench.core.answers;

import java.util.List;
import java.util.Set;

/**
 * Something left out of the check, because the query itself does not promise it.
 *
 * @param rows how many of the reference's rows it touches
 */
public record Omission(
    String output, Kind kind, List<String> columns, Set<Cause> causes, long rows) {
  /** What was left out. */
  public enum Kind {
    /** The order of the items inside these columns' values. The items were checked. */
    LIST_ORDER,
    /** These columns' values. The rest of each row was checked. */
    VALUES,
    /** Whole rows, which one run of the query has and another lacks. */
    ROWS
  }

  /** Why the query does not promise it. */
  public enum Cause {
    /** {@code collect_list} and its kin gather in any order. */
    LISTS,
    /** A LIMIT, {@code row_number}, {@code first} or the like chooses among equals. */
    TIES,
    /** Random numbers, the clock, or the way rows fall into partitions. */
    CHANCE,
    /** A floating-point sum is cut or compared just where its last digits decide. */
    ROUNDING
  }
}
