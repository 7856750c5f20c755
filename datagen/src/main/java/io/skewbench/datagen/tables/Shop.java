package io.skewbench.datagen.tables;

import io.skewbench.datagen.keys.KeySpec;
import io.skewbench.datagen.keys.Mix;
import java.util.HexFormat;
import java.util.List;

/**
 * Three tables that join as {@code course.course_id = cart.course_id} and {@code cart.order_id =
 * pay.order_id}.
 *
 * @param orders the rows of {@code cart}, and of {@code pay}
 * @param keys how the cart's course ids are spread
 */
public record Shop(long orders, KeySpec keys, long seed) {
  /** Courses 101 and 103 take 9% of the orders each. */
  public static final String TWO_HOT_COURSES = "hot:10000:101=0.09+103=0.09";

  private static final long YEAR_START = 1_767_225_600;
  private static final long YEAR_SECONDS = 365 * 86_400;
  private static final long COURSES_ALWAYS_LISTED = 100_000;
  private static final HexFormat HEX = HexFormat.of();

  public List<Table> tables() {
    return List.of(course(), cart(), pay());
  }

  /** Row r is course r + 1. It stops at 100,000 rows or the cart's size, whichever is more. */
  public Table course() {
    Column.Text subject =
        oneOf("subject", "databases", "statistics", "languages", "music", "design", "finance");
    return new Table(
        "course",
        Math.min(keys.keys(), Math.max(orders, COURSES_ALWAYS_LISTED)),
        List.of(
            new Column.Longs("course_id", false, row -> row + 1),
            new Column.Text(
                "title", row -> "A course in " + subject.cell(row) + " number " + (row + 1)),
            subject,
            between("teacher_id", 1, 5_000),
            between("list_price_cents", 1_000, 50_000)));
  }

  public Table cart() {
    return new Table(
        "cart",
        orders,
        List.of(
            orderId(),
            new Column.Longs("course_id", true, keys.sampler(seed)::key),
            between("user_id", 1, 5_000_000),
            between("price_cents", 500, 100_000),
            between("created_at", YEAR_START, YEAR_START + YEAR_SECONDS),
            between("click_id", 1, 1L << 44),
            oneOf("device", "android", "ios", "web", "tablet"),
            token("session_id", 2),
            token("tracking_id", 4)));
  }

  public Table pay() {
    return new Table(
        "pay",
        orders,
        List.of(
            orderId(),
            between("paid_cents", 500, 100_000),
            between("paid_at", YEAR_START, YEAR_START + YEAR_SECONDS),
            oneOf("method", "card", "wallet", "transfer", "voucher"),
            token("transaction_id", 2)));
  }

  private static Column.Longs orderId() {
    return new Column.Longs("order_id", false, row -> row + 1);
  }

  private Column.Longs between(String name, long from, long until) {
    long stream = stream(name);
    return new Column.Longs(
        name, false, row -> from + Mix.below(Mix.bits(stream, row), until - from));
  }

  private Column.Text oneOf(String name, String... words) {
    Column.Longs index = between(name, 0, words.length);
    return new Column.Text(name, row -> words[(int) index.at(row)]);
  }

  /** Sixteen hexadecimal digits a word, which compress as poorly as real identifiers. */
  private Column.Text token(String name, int words) {
    long stream = stream(name);
    return new Column.Text(
        name,
        row -> {
          StringBuilder token = new StringBuilder(16 * words);
          for (int word = 0; word < words; word++) {
            token.append(HEX.toHexDigits(Mix.bits(stream, row * words + word)));
          }
          return token.toString();
        });
  }

  private long stream(String column) {
    return Mix.bits(Mix.bits(seed, 2), column.hashCode());
  }
}
