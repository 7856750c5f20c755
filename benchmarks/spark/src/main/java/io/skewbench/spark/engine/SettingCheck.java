package io.skewbench.spark.engine;

import io.skewbench.core.Refusal;
import io.skewbench.spark.internals.KnownSettings;
import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/**
 * Refuses misspelt settings and bad values, which Spark would accept in silence or fail on later.
 */
public final class SettingCheck {
  private static final int TYPO_DISTANCE = 2;

  /** Families whose members Spark reads without declaring them, or declares in optional modules. */
  private static final Pattern UNDECLARED =
      Pattern.compile(
          "spark\\.(master|local\\.dir|home|(hadoop|hive|executorEnv|kubernetes|yarn|ssl|metrics|app|connect|kafka|streaming|ui)\\..+"
              + "|sql\\.(catalog|hive|iceberg|delta|hudi)\\..+|(driver|executor|task|worker)\\.resource\\..+"
              + "|(shuffle|rpc|files|driver|executor)\\.(io|rpc|netty|push|service|sasl)\\..+|network\\.(crypto|sasl)\\..+)");

  private SettingCheck() {}

  /**
   * Lets through a setting of some other library or application, unless it looks like a slip for
   * one of Spark's.
   */
  public static void allowingForeign(String key, String value) {
    if (KnownSettings.keys().contains(key)
        || !(UNDECLARED.matcher(key).matches() || isForeign(key))) {
      strictly(key, value);
    }
  }

  /** Accepts only a setting that Spark declares. */
  public static void strictly(String key, String value) {
    if (!KnownSettings.keys().contains(key)) {
      throw new Refusal("Spark has no setting " + key + "; the nearest is " + nearest(key));
    }
    KnownSettings.objection(key, value)
        .ifPresent(
            objection -> {
              throw new Refusal(
                  "Spark rejects the value of " + key + " (" + objection + "); correct it");
            });
  }

  private static boolean isForeign(String key) {
    String family = key.replaceFirst("^(spark\\.[^.]+\\.).*", "$1").toLowerCase(Locale.ROOT);
    return key.startsWith("spark.")
        && KnownSettings.keys().stream()
            .noneMatch(known -> known.toLowerCase(Locale.ROOT).startsWith(family))
        && distance(key, nearest(key)) > TYPO_DISTANCE;
  }

  private static String nearest(String key) {
    return KnownSettings.keys().stream()
        .sorted()
        .min(Comparator.comparingInt(known -> distance(key, known)))
        .orElseThrow();
  }

  private static int distance(String one, String other) {
    return LevenshteinDistance.getDefaultInstance().apply(one, other);
  }
}
