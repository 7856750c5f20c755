package io.skewbench.views.hotkeys;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.skewbench.core.metrics.Unit;
import io.skewbench.diagnosis.hotkeys.HotKeys;
import io.skewbench.diagnosis.hotkeys.KeyAdvice;
import io.skewbench.views.document.Block;
import io.skewbench.views.document.Document;
import io.skewbench.views.document.Paste;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The verdict on a table's keys. */
public final class HotKeysView {
  private static final Pattern PLAIN = Pattern.compile("(?!(?i:null)$)[^\\s\"]+( [^\\s\"]+)*");
  private static final int LONGEST_VALUE = 80;

  private HotKeysView() {}

  public static Document of(HotKeys result) {
    List<Block> opening =
        new ArrayList<>(List.of(new Block.Paragraph(heading(result)), table(result)));
    result.notes().forEach(note -> opening.add(new Block.Warning(note)));
    List<Block> advice = result.advice() == null ? List.of() : advice(result.advice());
    return new Document(
        "hot keys",
        verdict(result),
        opening,
        List.of(new Document.Section("What to try", "", advice)));
  }

  private static String heading(HotKeys result) {
    return count(result.rows())
        + (result.sample() == 1
            ? " rows, all counted. The bounds are guaranteed."
            : " rows, sampled at %s with seed %s. The bounds hold together with 95%% confidence."
                .formatted(result.sample(), result.seed()));
  }

  private static Block table(HotKeys result) {
    return new Block.Table(
        cells(result.columns(), "count", "share", "low", "high", ""),
        result.keys().stream().map(HotKeysView::row).toList());
  }

  private static List<String> row(HotKeys.Key key) {
    String share = String.format(Locale.ROOT, "%.2f%%", 100 * key.share());
    List<String> values = key.key().stream().map(HotKeysView::value).toList();
    return cells(
        values,
        count(key.count()),
        share,
        count(key.low()),
        count(key.high()),
        key.hot() ? "hot" : "");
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

  private static List<Block> advice(KeyAdvice advice) {
    String sizes =
        "Going by the files' size, the hottest partition holds %s and a typical one %s. In a join, AQE splits it%s"
            .formatted(
                Unit.BYTES.format((double) advice.hotBytes()),
                Unit.BYTES.format((double) advice.typicalBytes()),
                advice.conf().isEmpty() ? " as it is set." : " with these settings.");
    List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(sizes)));
    blocks.addAll(Paste.settings(advice.conf()));
    blocks.add(
        new Block.Code(
            "Where a whole group meets in one task, salt the hot keys",
            "pmod(xxhash64(<columns that vary within a key>), " + advice.salts() + ")"));
    return blocks;
  }

  private static String count(long number) {
    return Unit.COUNT.format((double) number);
  }
}
