package io.skewbench.spark.rewrites.windows;

import io.skewbench.core.rewrites.RewriteKind;
import io.skewbench.spark.rewrites.query.Edits;
import io.skewbench.spark.rewrites.query.Helper;
import io.skewbench.spark.rewrites.query.Probes;
import io.skewbench.spark.rewrites.query.Rewrite;
import io.skewbench.spark.rewrites.query.Salt;
import io.skewbench.spark.rewrites.query.Select;
import io.skewbench.spark.rewrites.query.SetSize;
import io.skewbench.spark.rewrites.query.Syntax;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An aggregate over whole partitions becomes a GROUP BY, which Spark starts in each mapper, and is
 * joined back by broadcast. With too many partitions to broadcast, only the hot ones are.
 */
record AggregateJoinBack(HotWindow window) implements Rewrite {
  /** Their value does not depend on the order of the rows. */
  private static final Pattern FUNCTIONS =
      Pattern.compile(
          "(try_)?(sum|avg)|mean|count(_if)?|min|max|bool_(and|or)|every|any|some|bit_(and|or|xor)"
              + "|std(dev(_pop|_samp)?)?|variance|var_(pop|samp)|approx_count_distinct");

  private static final long MOST_GROUPS = 500_000;

  static boolean fits(WindowCall call) {
    return call.isWhole()
        && (FUNCTIONS.matcher(call.function()).matches()
            || SetSize.around(call.call()).isPresent());
  }

  @Override
  public RewriteKind kind() {
    return RewriteKind.AGGREGATE_JOIN_BACK;
  }

  @Override
  public Optional<Edits> edits() {
    Select select = window.select();
    boolean all = fewGroups();
    Helper totals = new Helper(select, "totals");
    List<Helper.Field> groups = window.keys().stream().map(totals::key).toList();
    String salt = all ? "" : Salt.of(select, select.from().text(), window.isHot(), select.pieces());
    Map<String, Helper.Field> aggregates = new LinkedHashMap<>();
    Map<Syntax, String> values = new LinkedHashMap<>();
    for (WindowCall call : window.calls()) {
      Optional<SetSize> size = SetSize.around(call.call());
      String total =
          aggregates
              .computeIfAbsent(
                  size.map(it -> it.asCount(select)).orElse(call.aggregate()), totals::value)
              .reference();
      String own = size.isPresent() ? "size(" + call.dividedBy(salt) + ")" : call.dividedBy(salt);
      values.put(
          size.map(SetSize::size).orElse(call.call()),
          all ? total : "CASE WHEN %s THEN %s ELSE %s END".formatted(window.isHot(), total, own));
    }
    return Optional.of(
        window.join(
            all ? "JOIN" : "LEFT JOIN",
            totals,
            List.of(
                window.grouped(
                    groups, List.copyOf(aggregates.values()), all ? "true" : window.isHot())),
            values,
            "A window needs a hot key's rows in one task, so its totals are aggregated apart and joined back."));
  }

  private boolean fewGroups() {
    if (window.hot().allRows() - window.hot().rows() <= MOST_GROUPS) {
      return true;
    }
    String groups = "approx_count_distinct(xxhash64(" + String.join(", ", window.keys()) + "))";
    return window
            .select()
            .probes()
            .rows(Probes.select(List.of(groups), window.select().input()))
            .get(0)
            .getLong(0)
        <= MOST_GROUPS;
  }
}
