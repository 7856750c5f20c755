package io.skewbench.views.hotkeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.skewbench.core.hotkeys.KeyCounts;
import io.skewbench.core.hotkeys.KeyScan;
import io.skewbench.diagnosis.aqe.SkewRule;
import io.skewbench.diagnosis.hotkeys.HotKeys;
import io.skewbench.diagnosis.hotkeys.Hotness;
import io.skewbench.diagnosis.hotkeys.KeyAdvice;
import io.skewbench.diagnosis.hotkeys.SelfJoin;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HotnessTest {
  private static final SkewRule DEFAULTS = SkewRule.of(Map.of());

  @Test
  void marksOnlyKeysThatWouldOverloadAPartition() {
    HotKeys result = judge(200, 1_000_000, 90_000, 90_000, 7_000);
    assertThat(result.keys()).extracting(HotKeys.Key::hot).containsExactly(true, true, false);
    assertThat(result.advice().salts()).isEqualTo(18);
    assertThat(HotKeysView.of(result).text())
        .contains("--conf " + SkewRule.THRESHOLD + "=512k", "#hot-keys-apart")
        .doesNotContain("NULL");
    assertThat(HotKeysView.json(result)).contains(SkewRule.THRESHOLD).doesNotContain("inJoin");
    assertThat(judge(8, 1_000_000, 90_000, 90_000).verdict()).isEqualTo(HotKeys.Evenness.NO_SKEW);
  }

  @Test
  void aGiantKeyDoesNotHideALesserOne() {
    assertThat(judge(200, 1_000_000, 800_000, 15_000, 100).hotKeys()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 3, 150, 1_000_000})
  void uniqueIdsHaveNoSkewHoweverFew(long rows) {
    assertThat(HotKeysView.of(judge(200, rows, 1)).text())
        .contains("Nothing to spread out")
        .doesNotContain("salt");
  }

  @Test
  void aSampleTooSmallToTellIsNotCalledEven() {
    KeyCounts nothing = new KeyCounts(List.of("k"), 1000, 0, 1000, 0, 0, 0, List.of());
    assertThat(Hotness.judge(KeyScan.of("t", List.of("k"), 0.001, 1), nothing, DEFAULTS).verdict())
        .isEqualTo(HotKeys.Evenness.UNDECIDED);
  }

  @Property(tries = 100, seed = "1")
  void theAdvisedSettingsSplitTheHotPartition(
      @ForAll @LongRange(min = 2_000_000, max = 100_000_000_000L) long rows,
      @ForAll @IntRange(min = 3, max = 100) int percent) {
    KeyAdvice advice = judge(200, rows, rows * percent / 100).advice();
    SkewRule advised = SkewRule.of(advice.conf());
    assertThat(advice.hotBytes())
        .isGreaterThan(advised.limit(advice.typicalBytes()))
        .isGreaterThanOrEqualTo(2 * advised.advisoryBytes());
  }

  @Test
  void aToyTableGetsNoSettings() {
    assertThat(judge(200, 100, 60).advice().conf()).isEmpty();
  }

  @Test
  void keysThatMayBeAtTheTopByLuckAreLeftOut() {
    List<KeyCounts.Entry> keys =
        List.of(
            new KeyCounts.Entry(List.of("real"), 900), new KeyCounts.Entry(List.of("lucky"), 2));
    HotKeys result =
        Hotness.judge(
            KeyScan.of("t", List.of("k"), 1, 1),
            new KeyCounts(List.of("k"), 1_000_000, 1_000_000, 1, 90, 90, 2e6, keys),
            DEFAULTS);
    assertThat(HotKeysView.of(result).text())
        .contains("real", "900 to 990", "None has over 92 rows")
        .doesNotContain("lucky");
  }

  @Test
  void aKeyWhosePairsWouldSwampASelfJoinIsNamed() {
    HotKeys result = judge(200, 10_000_000, 12_000, 3);
    assertThat(result.verdict()).isEqualTo(HotKeys.Evenness.NO_SKEW);
    assertThat(result.selfJoin()).extracting(SelfJoin::pairs).containsExactly(144e6);
    assertThat(HotKeysView.of(result).text())
        .contains("Take care in a self-join", "k = k12000 makes about 144,000,000 pairs");
  }

  @Test
  void evenKeysAndNullsMakeNoSuchWarning() {
    assertThat(
            judge(200, 12_000_000, LongStream.generate(() -> 12_000).limit(1000).toArray())
                .selfJoin())
        .isEmpty();
    List<KeyCounts.Entry> nulls =
        List.of(new KeyCounts.Entry(Arrays.asList((String) null), 12_000));
    KeyCounts counts = new KeyCounts(List.of("k"), 10_000_000, 10_000_000, 1, 0, 1, 1e7, nulls);
    assertThat(Hotness.judge(KeyScan.of("t", List.of("k"), 1, 1), counts, DEFAULTS).selfJoin())
        .isEmpty();
  }

  @Test
  void nullAndTheEmptyStringAreToldApart() {
    List<KeyCounts.Entry> keys =
        List.of(new KeyCounts.Entry(Arrays.asList(null, "", "NULL", "007", "\u001b[2J"), 9));
    List<String> columns = List.of("a", "b", "c", "d", "e");
    HotKeys result =
        Hotness.judge(
            KeyScan.of("t", columns, 1, 1),
            new KeyCounts(columns, 9, 9, 90, 0, 0, 0, keys),
            DEFAULTS);
    assertThat(HotKeysView.of(result).text()).contains("NULL  \"\"  \"NULL\"  007  \\x1b[2J");
    assertThat(HotKeysView.json(result)).contains("[ null, \"\", \"NULL\", \"007\"");
  }

  private static HotKeys judge(int partitions, long rows, long... counts) {
    List<KeyCounts.Entry> keys =
        LongStream.of(counts).mapToObj(n -> new KeyCounts.Entry(List.of("k" + n), n)).toList();
    return Hotness.judge(
        new KeyScan("t", List.of("k"), 10, partitions, 1, 1),
        new KeyCounts(
            List.of("k"),
            rows,
            rows,
            20 * rows,
            0,
            0,
            rows + LongStream.of(counts).mapToDouble(n -> n * (n - 1.0)).sum(),
            keys),
        DEFAULTS);
  }
}
