package io.skewbench.diagnosis.eventlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Drops the accumulator updates and the counters that a diagnosis has no use for, before the JSON
 * parser sees them: they are most of a log's bytes. Only an entry that is well formed, in exactly
 * Spark's layout, is dropped, so the parser still meets every corrupt byte and every line break.
 */
final class RepeatedUpdates {
  private static final byte[] ID = ",{\"ID\":".getBytes(UTF_8);
  private static final byte[] NAME = ",\"Name\":".getBytes(UTF_8);
  private static final byte[] UPDATE = ",\"Update\":".getBytes(UTF_8);
  private static final byte[] VALUE = ",\"Value\":".getBytes(UTF_8);
  private static final byte[] FLAGS =
      ",\"Internal\":true,\"Count Failed Values\":true".getBytes(UTF_8);
  private static final byte[] END = "}".getBytes(UTF_8);
  private static final byte[] SQL_END = ",\"Metadata\":\"sql\"}".getBytes(UTF_8);
  private static final byte[] BYTES_READ = " bytes read\"".getBytes(UTF_8);
  private static final byte[] ROWS = "output rows\"".getBytes(UTF_8);
  private static final byte[] ZERO = "\"0\"".getBytes(UTF_8);
  private static final byte[] EXECUTOR_METRICS = ",\"Task Executor Metrics\":{".getBytes(UTF_8);
  private static final byte[] PUSH_METRICS = ",\"Push Based Shuffle\":{".getBytes(UTF_8);
  private static final int NO_MATCH = Integer.MAX_VALUE;

  private final byte[] text;
  private final int end;

  private RepeatedUpdates(byte[] text, int end) {
    this.text = text;
    this.end = end;
  }

  /** Thins any stretch of a log in place, and gives its new length. */
  static int drop(byte[] text, int offset, int length) {
    return new RepeatedUpdates(text, offset + length).compact(offset) - offset;
  }

  private int compact(int start) {
    int kept = start;
    for (int from = start; from < end; ) {
      int entry = nextEntry(from);
      int after = entry < end && text[entry + 1] == '{' ? droppable(entry) : counters(entry);
      int upTo = after == NO_MATCH ? Math.min(end, entry + 1) : entry;
      System.arraycopy(text, from, text, kept, upTo - from);
      kept += upTo - from;
      from = after == NO_MATCH ? upTo : after;
    }
    return kept;
  }

  private int nextEntry(int from) {
    for (int at = nextBrace(text, from + 1, end); at < end; at = nextBrace(text, at + 1, end)) {
      if (text[at - 1] == ',') {
        return at - 1;
      } else if (opens(EXECUTOR_METRICS, at, from)) {
        return at + 1 - EXECUTOR_METRICS.length;
      } else if (opens(PUSH_METRICS, at, from)) {
        return at + 1 - PUSH_METRICS.length;
      }
    }
    return end;
  }

  /** A loop with no call in it, which the compiler can unroll. */
  private static int nextBrace(byte[] text, int from, int end) {
    for (int at = from; at < end; at++) {
      if (text[at] == '{') {
        return at;
      }
    }
    return end;
  }

  private boolean opens(byte[] field, int brace, int from) {
    int start = brace + 1 - field.length;
    return start >= from && literal(start, field) != NO_MATCH;
  }

  /**
   * Where a needless entry ends. Each shuffle's bytes and each operator's rows are needed, and so
   * is a SQL metric's first update, which equals its value and ties a running stage to its plan.
   */
  private int droppable(int entry) {
    int name = scalar(literal(scalar(literal(entry, ID)), NAME));
    int update = literal(name, UPDATE);
    int updateEnd = scalar(update);
    int value = literal(updateEnd, VALUE);
    int valueEnd = scalar(value);
    int flags = literal(valueEnd, FLAGS);
    int after = literal(flags, SQL_END);
    if (after == NO_MATCH) {
      return literal(flags, END);
    }
    boolean needed =
        literal(name - BYTES_READ.length, BYTES_READ) == name
            || literal(name - ROWS.length, ROWS) == name
            || Arrays.equals(text, update, updateEnd, text, value, valueEnd);
    return needed && literal(update, ZERO) == NO_MATCH ? NO_MATCH : after;
  }

  /** Where an object of nothing but counters ends, if the field is one of the unused ones. */
  private int counters(int field) {
    int at = Math.min(literal(field, EXECUTOR_METRICS), literal(field, PUSH_METRICS));
    while (at < end && text[at] == '"') {
      int name = scalar(at);
      int value = name < end && text[name] == ':' ? scalar(name + 1) : NO_MATCH;
      if (value < end && text[value] == '}') {
        return value + 1;
      }
      at = value < end && text[value] == ',' ? value + 1 : NO_MATCH;
    }
    return NO_MATCH;
  }

  private int literal(int at, byte[] expected) {
    return at <= end - expected.length
            && Arrays.equals(text, at, at + expected.length, expected, 0, expected.length)
        ? at + expected.length
        : NO_MATCH;
  }

  /** A whole number, or a string of plain ASCII. */
  private int scalar(int start) {
    if (start >= end) {
      return NO_MATCH;
    }
    int at = start + 1;
    if (text[start] == '"') {
      while (at < end && text[at] >= ' ' && text[at] != '"' && text[at] != '\\') {
        at++;
      }
      return at < end && text[at] == '"' ? at + 1 : NO_MATCH;
    }
    while (at < end && text[start] != '0' && isDigit(at)) {
      at++;
    }
    return isDigit(start) ? at : NO_MATCH;
  }

  private boolean isDigit(int at) {
    return text[at] >= '0' && text[at] <= '9';
  }
}
