package io.skewbench.spark.internals.sql;

import io.skewbench.core.answers.Omission.Cause;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What a query's plan promises of its answer.
 *
 * @param sorted whether it ends in ORDER BY
 * @param sortKeys the columns that it is sorted by; empty if a key is not among them
 * @param risks why two runs may differ. A risk is only that: whether any tie exists, a {@link
 *     Probe} shows
 */
public record Promise(List<Field> fields, boolean sorted, List<Integer> sortKeys, Set<Cause> risks)
    implements Serializable {
  /** In a path into a value, the step from an array to its items. */
  public static final String ITEM = "[]";

  /** The kind of integers and decimals. */
  public static final String EXACT_NUMBER = "exact number";

  /**
   * One column.
   *
   * @param named false if Spark made the name up
   * @param kind its type, without the widths of numbers
   * @param unordered the paths to its lists that have no order; the empty path is the value itself
   * @param summed whether it holds floating-point sums, whose last digits follow the order of
   *     adding
   */
  public record Field(
      String name,
      boolean named,
      String kind,
      Precision precision,
      Set<String> unordered,
      boolean summed,
      Role role)
      implements Serializable {
    public boolean floating() {
      return precision != Precision.EXACT;
    }
  }

  /** The coarsest floating-point type in a column. */
  public enum Precision {
    EXACT,
    DOUBLE,
    SINGLE
  }

  /** How a column fares when ties fall another way. */
  public enum Role {
    /** Unchanged, and the same for all rows that tie with each other. */
    KEY,
    /** Unchanged. */
    FIXED,
    /** May change. */
    LOOSE,
    /** The time of the run or a random number, which no two runs share. */
    STAMP
  }

  /** In a path into a value, the step from a struct to a field. */
  public static String member(int index) {
    return "{" + index + "}";
  }

  /** The columns in which the order of rows shows. */
  public List<Integer> orderColumns() {
    return sorted && sortKeys.isEmpty()
        ? IntStream.range(0, fields.size()).boxed().toList()
        : sortKeys;
  }

  /** Whether probes could show that the answer, or its order, is not the only valid one. */
  public boolean worthProbing() {
    return !risks.isEmpty() || (sorted && sortKeys.isEmpty());
  }
}
