package io.skewbench.datagen.keys;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A distribution over the keys 1 to {@code keys}: {@code uniform:N}, {@code zipf:N:EXPONENT} or
 * {@code hot:N:101=0.09,103=0.09}, each with an optional {@code ,null=0.05}. A plus may stand for a
 * comma, which JMH's {@code -p} would split on.
 *
 * @param exponent 0 for even keys
 * @param shares the exact shares of named keys, and of {@link KeySampler#NULL}
 */
public record KeySpec(long keys, double exponent, SortedMap<Long, BigDecimal> shares) {
  public static final long MOST_KEYS = 1_000_000_000;

  private static final int MOST_NAMED = 1000;
  private static final Pattern FORM =
      Pattern.compile(
          "(?:(uniform|hot):(\\d{1,18})|zipf:(\\d{1,18}):(\\d{1,3}(?:\\.\\d+)?))(?:[:,+](.+))?");
  private static final Pattern SHARE = Pattern.compile("(null|\\d{1,18})=(\\d?\\.\\d{1,9}|[01])");

  /** Throws {@link IllegalArgumentException} with a message for the user. */
  public static KeySpec parse(String text) {
    Matcher form = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
    check(
        form.matches(),
        text,
        "write uniform:N, zipf:N:EXPONENT or hot:N:101=0.09,103=0.09, and add ,null=0.05 for null keys");
    boolean zipf = form.group(1) == null;
    long keys = Long.parseLong(form.group(zipf ? 3 : 2));
    check(keys >= 1 && keys <= MOST_KEYS, text, "use from 1 to 1000000000 keys");
    KeySpec spec =
        new KeySpec(
            keys,
            zipf ? Double.parseDouble(form.group(4)) : 0,
            parseShares(form.group(5), keys, text));
    check(
        spec.hotKeys().isEmpty() != "hot".equals(form.group(1)),
        text,
        "name keys with hot: and only there, as in hot:1000:101=0.09");
    int beyondWhole =
        spec.shares.values().stream()
            .reduce(BigDecimal.ZERO, BigDecimal::add)
            .compareTo(BigDecimal.ONE);
    check(beyondWhole <= 0, text, "make the shares add up to 1 or less");
    check(
        beyondWhole == 0 || spec.hotKeys().size() < keys,
        text,
        "leave a key for the remaining rows");
    return spec;
  }

  private static SortedMap<Long, BigDecimal> parseShares(
      @Nullable String list, long keys, String text) {
    SortedMap<Long, BigDecimal> shares = new TreeMap<>();
    for (String item : list == null ? new String[0] : list.split("[,+]", -1)) {
      Matcher share = SHARE.matcher(item.strip());
      check(share.matches(), text, "write a share as KEY=0.09, with at most nine decimals");
      boolean isNull = share.group(1).equals("null");
      long key = isNull ? KeySampler.NULL : Long.parseLong(share.group(1));
      check(isNull || (key >= 1 && key <= keys), text, "name keys from 1 to " + keys);
      check(
          shares.put(key, new BigDecimal(share.group(2)).stripTrailingZeros()) == null,
          text,
          "name each key once");
      check(shares.size() <= MOST_NAMED, "hot:...", "name at most " + MOST_NAMED + " keys");
    }
    return Collections.unmodifiableSortedMap(shares);
  }

  private static void check(boolean holds, String text, String remedy) {
    if (!holds) {
      throw new IllegalArgumentException("'" + text + "' is not a key distribution; " + remedy);
    }
  }

  /** The named keys, in ascending order. */
  public List<Long> hotKeys() {
    return shares.keySet().stream().filter(key -> key != KeySampler.NULL).toList();
  }

  public KeySampler sampler(long seed) {
    long stream = Mix.bits(seed, 0);
    KeySampler unnamed =
        exponent > 0 ? new ZipfSampler(keys, exponent, stream) : evenlyOverUnnamed(stream);
    return shares.isEmpty() ? unnamed : new ExactShares(shares, Mix.bits(seed, 1), unnamed);
  }

  private KeySampler evenlyOverUnnamed(long stream) {
    long[] named = hotKeys().stream().mapToLong(key -> key).toArray();
    return row -> {
      long key = 1 + Mix.below(Mix.bits(stream, row), keys - named.length);
      for (long skipped : named) {
        key += key >= skipped ? 1 : 0;
      }
      return key;
    };
  }
}
