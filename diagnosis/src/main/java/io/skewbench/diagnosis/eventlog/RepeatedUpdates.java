package io.skewbench.diagnosis.eventlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.stream.Stream;

/**
 * Drops what a diagnosis has no use for from the events of tasks, before the JSON parser sees it:
 * that is most of a log's bytes. Only a piece that begins and ends exactly as Spark writes it, on
 * one line, is dropped, so the parser still meets every line break and every line that was cut
 * short.
 */
final class RepeatedUpdates {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;

  private static final byte[] ID = ",{\"ID\":".getBytes(UTF_8);
  private static final byte[] NAME = ",\"Name\":\"".getBytes(UTF_8);
  private static final byte[] UPDATE = "\",\"Update\":".getBytes(UTF_8);
  private static final byte[] END = "Values\":true}".getBytes(UTF_8);
  private static final byte[] SQL_END = "\"Metadata\":\"sql\"}".getBytes(UTF_8);
  private static final byte[] BYTES_READ = " bytes read".getBytes(UTF_8);
  private static final byte[] ROWS = "output rows".getBytes(UTF_8);
  private static final byte[][] UNUSED =
      Stream.of("Task Executor Metrics", "Push Based Shuffle", "Storage Level")
          .map(field -> (",\"" + field + "\":{").getBytes(UTF_8))
          .toArray(byte[][]::new);
  private static final byte[] TASK_START = "{\"Event\":\"SparkListenerTaskStart\"".getBytes(UTF_8);
  private static final byte[] TASK_START_END = "\"Accumulables\":[]}}".getBytes(UTF_8);

  private final byte[] text;
  private final int end;

  /** The thinned text ends here. */
  private int kept;

  /** From here the text has been neither moved nor dropped. */
  private int unmoved;

  private RepeatedUpdates(byte[] text, int start, int end) {
    this.text = text;
    this.end = end;
    kept = start;
    unmoved = start;
  }

  /** Thins any stretch of a log in place, and gives its new length. */
  static int drop(byte[] text, int offset, int length) {
    RepeatedUpdates thinned = new RepeatedUpdates(text, offset, offset + length);
    for (int at = offset; at < thinned.end; ) {
      at = thinned.thinFrom(at);
    }
    thinned.cut(thinned.end, thinned.end);
    return thinned.kept - offset;
  }

  /** Deals with the next opening brace, and gives the place to go on from. */
  private int thinFrom(int from) {
    int brace = find('{', from);
    if (brace == end || text[brace] == '\n') {
      return brace + 1;
    } else if (has(ID, brace - 1)) {
      return update(brace - 1);
    } else if (has(TASK_START, brace)) {
      int lineEnd = find('\n', brace);
      return has(TASK_START_END, lineEnd - TASK_START_END.length)
          ? cut(brace + TASK_START.length, lineEnd - 1)
          : lineEnd;
    }
    for (byte[] field : UNUSED) {
      if (has(field, brace + 1 - field.length)) {
        return flatObject(brace + 1 - field.length, brace);
      }
    }
    return brace + 1;
  }

  /** Of a task's accumulators, only each shuffle's bytes and each operator's rows are needed. */
  private int update(int entry) {
    int name = find(',', entry + ID.length);
    int nameEnd = has(NAME, name) ? find('"', name + NAME.length) : end;
    if (!has(UPDATE, nameEnd)) {
      return entry + ID.length;
    }
    int after = find('}', nameEnd) + 1;
    boolean sql = has(SQL_END, after - SQL_END.length);
    boolean needed =
        sql && (has(BYTES_READ, nameEnd - BYTES_READ.length) || has(ROWS, nameEnd - ROWS.length));
    if (needed) {
      // What follows the update is not.
      int value = find(',', nameEnd + UPDATE.length);
      return value < after ? cut(value, after - 1) : after;
    }
    return sql || has(END, after - END.length) ? cut(entry, after) : nameEnd;
  }

  /** An object of nothing but numbers and flags. */
  private int flatObject(int field, int brace) {
    int close = find('}', brace);
    return close < end && text[close] == '}' && find('{', brace + 1) > close
        ? cut(field, close + 1)
        : brace + 1;
  }

  private int cut(int from, int to) {
    if (from > unmoved) {
      System.arraycopy(text, unmoved, text, kept, from - unmoved);
      kept += from - unmoved;
    }
    unmoved = to;
    return to;
  }

  /**
   * The next place of a character or a line break, eight bytes at a time; the end if there is none.
   */
  private int find(char wanted, int from) {
    int at = from;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      long word = (long) WORDS.get(text, at);
      long found = zeroBytes(word ^ (ONES * wanted)) | zeroBytes(word ^ (ONES * '\n'));
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >> 3);
      }
    }
    while (at < end && text[at] != wanted && text[at] != '\n') {
      at++;
    }
    return Math.min(at, end);
  }

  /** Sets the top bit of the lowest byte that is zero, and of none below it. */
  private static long zeroBytes(long word) {
    return (word - ONES) & ~word & (ONES << 7);
  }

  private boolean has(byte[] expected, int at) {
    if (at < unmoved || at > end - expected.length) {
      return false;
    }
    for (int next = 0; next < expected.length; next++) {
      if (text[at + next] != expected[next]) {
        return false;
      }
    }
    return true;
  }
}
