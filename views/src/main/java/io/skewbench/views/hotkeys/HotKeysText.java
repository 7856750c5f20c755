package io.skewbench.views.hotkeys;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.skewbench.core.metrics.Unit;
import io.skewbench.diagnosis.hotkeys.Advice;
import io.skewbench.diagnosis.hotkeys.HotKeys;
import io.skewbench.views.document.TextTable;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The verdict on a table's keys, for a terminal. */
public final class HotKeysText {
  private static final Pattern PLAIN = Pattern.compile("(?!(?i:null)$)[^\\s\"]+( [^\\s\"]+)*");
  private static final int LONGEST_VALUE = 80;

  private HotKeysText() {}

  public static String render(HotKeys result) {
    StringBuilder text = new StringBuilder(heading(result)).append("\n\n");
    if (!result.keys().isEmpty()) {
      text.append(table(result)).append('\n');
    }
    text.append(verdict(result)).append('\n');
    result.notes().forEach(note -> text.append(note).append('\n'));
    if (result.advice() != null) {
      text.append('\n').append(advice(result.advice()));
    }
    return text.toString();
  }

  private static String heading(HotKeys result) {
    return count(result.rows())
        + (result.sample() == 1
            ? " rows, all counted. The bounds are guaranteed."
            : " rows, sampled at %s with seed %s. The bounds hold together with 95%% confidence."
                .formatted(result.sample(), result.seed()));
  }

  private static String table(HotKeys result) {
    TextTable table = new TextTable().row(cells(result.columns(), "count", "share", "low", "high"));
    for (HotKeys.Key key : result.keys()) {
      table.row(
          cells(
              key.key().stream().map(HotKeysText::value).toList(),
              count(key.count()),
              String.format(Locale.ROOT, "%.2f%%", 100 * key.share()),
              count(key.low()),
              count(key.high()),
              key.hot() ? "hot" : ""));
    }
    return table.render("  ");
  }

  private static List<String> cells(List<String> key, String... figures) {
    return Stream.concat(key.stream(), Stream.of(figures)).toList();
  }

  /** Quoted wherever it could be taken for null, for nothing or for another value. */
  private static String value(@Nullable String value) {
    if (value == null) {
      return "NULL";
    }
    String shown =
        value.length() > LONGEST_VALUE ? value.substring(0, LONGEST_VALUE) + "..." : value;
    return PLAIN.matcher(shown).matches()
        ? shown
        : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(shown)) + '"';
  }

  private static String verdict(HotKeys result) {
    String keys =
        switch (result.verdict()) {
          case SKEWED -> result.hotKeys() + (result.hotKeys() == 1 ? " key" : " keys");
          case NO_SKEW -> "no key";
          case UNDECIDED -> "no key surely";
        };
    return "Verdict: %s; %s would overload one of %s partitions."
        .formatted(result.verdict().label(), keys, count(result.partitions()));
  }

  private static String advice(Advice advice) {
    StringBuilder text = new StringBuilder("What to try\n");
    text.append(
        "  Going by the files' size, a hot partition holds %s or more and a typical one %s.\n"
            .formatted(
                Unit.BYTES.format((double) advice.hotBytes()),
                Unit.BYTES.format((double) advice.typicalBytes())));
    text.append(
        advice.conf().isEmpty()
            ? "  In a join, AQE should split these keys as it is set; if not, diagnose says why.\n"
            : "  In a join, let AQE split these keys:\n");
    advice.conf().forEach((key, value) -> text.append("    --conf " + key + "=" + value + "\n"));
    return text.append("  Where a whole group meets in one task (collect_list, groupByKey), salt")
        .append(" the hot keys " + advice.salts() + " ways:\n")
        .append("    pmod(xxhash64(<columns that vary within a key>), " + advice.salts() + ")\n")
        .append("  Measure either on your query with tune.\n")
        .toString();
  }

  private static String count(long number) {
    return Unit.COUNT.format((double) number);
  }
}
