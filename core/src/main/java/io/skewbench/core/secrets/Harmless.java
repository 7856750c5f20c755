package io.skewbench.core.secrets;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values that are known to be no secret. Every other value is treated as one. */
final class Harmless {
  /** Only ever hides more: a number under such a name is a PIN, and a word a weak password. */
  static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i:secrets?|passw(?:or)?d|passphrase|pwd|token|credentials?"
              + "|(?:access|account|api|auth|license|private|secret)[._-]?key)(?![a-z])"
              + "|(?<![A-Za-z])(?i:pass|pin|sas|sig)(?![A-Za-z])");

  private static final Pattern QUANTITY =
      Pattern.compile(
          "(?i)[-+]?(\\d{1,19}(\\.\\d{0,19})?|\\.\\d{1,19})(e[-+]?\\d{1,3})?"
              + " ?(%|[kmgtp]i?b?|b|bytes|[num]?s|min|h|d|((milli)?second|minute|hour|day)s?)?"
              + "|\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d(:\\d\\d)?Z?)?");

  private static final Pattern SWITCH_OR_CLASS =
      Pattern.compile("(?i:true|false|)|([a-z][a-z0-9_]{0,30}\\.){2,12}[A-Z][\\w$.]*");

  /** Families that only Spark, Flink, Hudi or the JVM name settings in. Catalogs name their own. */
  private static final Pattern ENGINE_FAMILY =
      Pattern.compile(
          "spark\\.(sql(?!\\.catalog\\.)|io|shuffle|scheduler|submit|serializer|storage|memory|rdd|eventLog|log|skewbench)\\b"
              + "|(table|execution|pipeline|state|taskmanager|jobmanager|restart-strategy|write|index|compaction|hoodie)\\."
              + "|(file|user|stdout|stderr|jmh)\\.");

  /** The last word of those settings whose value is one of a few names. */
  private static final Pattern CHOICE =
      Pattern.compile(
          "(?i)(codec|compression|mode|policy|strategy|type|level|manager|impl|implementation|algorithm"
              + "|backend|operation|style|format|sources\\.default|SourceList|zone|encoding|language|country)$");

  private static final Pattern CHOICE_NAME = Pattern.compile("[A-Za-z][\\w/+:-]{0,31}");

  private static final Pattern MASTER =
      Pattern.compile("yarn|local(-cluster)?(\\[[\\d*, ]+])?|(spark|k8s)://(https?://)?[\\w.,:-]+");

  private static final Pattern PACKAGE = Pattern.compile("[\\w.-]+:[\\w.-]+:[\\w.-]+");

  private static final Pattern WORDS =
      Pattern.compile(
          "([A-Z]?[a-z]{1,12}|[A-Z]{1,12})([ ._-]([A-Z]?[a-z]{1,12}|[A-Z]{1,12}|v?\\d{1,2}))?");

  private Harmless() {}

  static boolean setting(String key, String value) {
    if (each(value, SWITCH_OR_CLASS)) {
      return true;
    }
    if (isSecretName(key)) {
      return false;
    }
    return each(value, QUANTITY)
        || (key.equals("spark.jars.packages") && each(value, PACKAGE))
        || (key.equals("spark.master") && MASTER.matcher(value).matches())
        || (ENGINE_FAMILY.matcher(key).lookingAt()
            && CHOICE.matcher(key).find()
            && each(value, CHOICE_NAME));
  }

  static boolean isSecretName(String key) {
    return SECRET_NAME.matcher(key).find();
  }

  /**
   * Whether it is a word or two, such as {@code default} or {@code course_id}, or a list of them.
   */
  static boolean isPlainWords(String value) {
    return each(value, WORDS);
  }

  private static boolean each(String list, Pattern form) {
    return Stream.of(list.split(",", -1)).allMatch(item -> form.matcher(item.strip()).matches());
  }
}
