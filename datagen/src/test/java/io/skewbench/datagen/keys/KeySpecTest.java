package io.skewbench.datagen.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.apache.commons.statistics.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeySpecTest {
  private static final int DRAWS = 400_000;

  @ParameterizedTest
  @CsvSource({
    "10, 0",
    "1000, 0.5",
    "1000, 1",
    "1000, 1.2",
    "50, 3",
    "1000000, 0.01",
    "1000000, 1",
    "1000000, 1.5"
  })
  void zipfFitsItsLaw(int keys, double exponent) {
    double[] expected = new double[bin(keys) + 1];
    for (int key = 1; key <= keys; key++) {
      expected[bin(key)] += Math.pow(key, -exponent);
    }
    assertThat(fit("zipf:" + keys + ":" + exponent, expected, KeySpecTest::bin))
        .isGreaterThan(0.001);
  }

  @Test
  void zipfOverABillionKeysGivesEachDecadeItsShare() {
    double[] expected = new double[9];
    for (int key = 1; key < 100_000; key++) {
      expected[(int) Math.log10(key)] += 1.0 / key;
    }
    Arrays.fill(expected, 5, 9, Math.log(10));
    assertThat(fit("zipf:1000000000:1", expected, key -> Math.min(8, (int) Math.log10(key))))
        .isGreaterThan(0.001);
  }

  @Test
  void zipfSlopesWithinItsBucketsToo() {
    // Keys from 256 to 383 share buckets in pairs; without rejection a pair's two would be equally
    // likely.
    KeySampler sampler = KeySpec.parse("zipf:383:0.9").sampler(1);
    long[] byParity = new long[2];
    LongStream.range(0, 60_000_000)
        .map(sampler::key)
        .filter(key -> key >= 256)
        .forEach(key -> byParity[(int) key % 2]++);
    double[] expected = new double[2];
    IntStream.rangeClosed(256, 383).forEach(key -> expected[key % 2] += Math.pow(key, -0.9));
    assertThat(ChiSquareTest.withDefaults().test(expected, byParity).getPValue())
        .isGreaterThan(0.01);
    assertThat(ChiSquareTest.withDefaults().test(byParity).getPValue()).isLessThan(0.01);
  }

  @Test
  void unnamedKeysShareTheRestEvenly() {
    double[] expected = new double[21];
    Arrays.fill(expected, 0.5 / 18);
    expected[0] = 0.1;
    expected[1] = 0.15;
    expected[7] = 0.25;
    assertThat(fit("hot:20:1=0.15,7=0.25,null=0.1", expected, key -> key)).isGreaterThan(0.001);
  }

  @Property(seed = "1", tries = 100)
  void namedSharesAreExact(
      @ForAll long seed,
      @ForAll @IntRange(max = 500) int hot,
      @ForAll @IntRange(max = 500) int nulls) {
    KeySampler sampler =
        KeySpec.parse("hot:200:101=" + hot / 1000.0 + ",null=" + nulls / 1000.0).sampler(seed);
    assertThat(LongStream.range(0, 3000).filter(row -> sampler.key(row) == 101).count())
        .isEqualTo(3L * hot);
    assertThat(LongStream.range(0, 3000).filter(row -> sampler.key(row) == KeySampler.NULL).count())
        .isEqualTo(3L * nulls);
  }

  @Property(seed = "2", tries = 100)
  void keysStayInRange(
      @ForAll long seed,
      @ForAll @LongRange(min = 1, max = KeySpec.MOST_KEYS) long keys,
      @ForAll @IntRange(max = 9000) int hundredths) {
    KeySampler sampler = KeySpec.parse("zipf:" + keys + ":" + hundredths / 100.0).sampler(seed);
    assertThat(LongStream.range(0, 1000).map(sampler::key))
        .allMatch(key -> key >= 1 && key <= keys);
  }

  @Test
  void letterCaseAndAPlusForACommaChangeNothing() {
    assertThat(KeySpec.parse(" HOT:200:101=0.090+NULL=.5"))
        .isEqualTo(KeySpec.parse("hot:200:null=0.5,101=0.09"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "zipf:10 | write uniform:N",
        "zipf:10:-1 | write uniform:N",
        "uniform:0 | from 1 to 1000000000",
        "uniform:1000000001 | from 1 to 1000000000",
        "hot:10 | name keys with hot:",
        "uniform:10,3=0.5 | name keys with hot:",
        "hot:10:11=0.5 | from 1 to 10",
        "hot:10:1=0.6,2=0.6 | 1 or less",
        "hot:10:1=0.1,1=0.1 | once",
        "hot:10:1=9% | KEY=0.09",
        "hot:1:1=0.5 | leave a key"
      })
  void aBadSpecIsRefusedWithItsRemedy(String spec, String remedy) {
    assertThatThrownBy(() -> KeySpec.parse(spec))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(remedy);
  }

  /** The first 32 keys alone, then eight bins to each doubling. */
  private static int bin(int key) {
    return key <= 32 ? key - 1 : (int) Math.ceil(8 * Math.log(key) / Math.log(2)) - 9;
  }

  private static double fit(String spec, double[] expected, IntUnaryOperator bin) {
    KeySampler sampler = KeySpec.parse(spec).sampler(1);
    long[] observed = new long[expected.length];
    LongStream.range(0, DRAWS).forEach(row -> observed[bin.applyAsInt((int) sampler.key(row))]++);
    return ChiSquareTest.withDefaults().test(expected, observed).getPValue();
  }
}
