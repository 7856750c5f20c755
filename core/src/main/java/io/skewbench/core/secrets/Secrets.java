package io.skewbench.core.secrets;

import io.skewbench.core.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Spark's redaction rule: a setting is secret when its key or its value matches {@code
 * spark.redaction.regex}. Spark's default pattern applies even beside a custom one, and so does a
 * password inside a URL.
 */
public final class Secrets {
  public static final String REDACTED = "*********(redacted)";

  private static final String DEFAULT =
      "(?i)secret|password|token|access[.]?key|://[^/@\\s]*:[^/@\\s]*@";

  /** Scrubbing a value such as "true" from free text would wreck the text and reveal the value. */
  private static final int SHORTEST_SCRUBBED = 5;

  private final List<Pattern> rules = new ArrayList<>(List.of(Pattern.compile(DEFAULT)));
  private final List<String> values;

  public Secrets(Map<String, String> settings) {
    String custom = settings.get("spark.redaction.regex");
    if (custom != null) {
      try {
        rules.add(Pattern.compile(custom));
      } catch (PatternSyntaxException e) {
        throw new Refusal(
            "spark.redaction.regex is not a regular expression ("
                + e.getDescription()
                + "); correct it",
            e);
      }
    }
    values =
        settings.entrySet().stream()
            .filter(setting -> isSecret(setting.getKey(), setting.getValue()))
            .map(Map.Entry::getValue)
            .filter(value -> value.length() >= SHORTEST_SCRUBBED && !value.equals("false"))
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
  }

  public boolean isSecret(String key, String value) {
    return rules.stream().anyMatch(rule -> rule.matcher(key).find() || rule.matcher(value).find());
  }

  public SortedMap<String, String> redact(Map<String, String> settings) {
    SortedMap<String, String> redacted = new TreeMap<>();
    settings.forEach((key, value) -> redacted.put(key, isSecret(key, value) ? REDACTED : value));
    return redacted;
  }

  /** Redacts the value of a {@code KEY=VALUE} argument, such as {@code -Ddb.password=x}. */
  public String redactArgument(String argument) {
    int split = argument.indexOf('=');
    return split > 0 && isSecret(argument.substring(0, split), argument.substring(split + 1))
        ? argument.substring(0, split + 1) + REDACTED
        : scrub(argument);
  }

  /** Removes the secret values from free text, such as a log line or an error. */
  public String scrub(String text) {
    String scrubbed = text;
    for (String value : values) {
      scrubbed = scrubbed.replace(value, REDACTED);
    }
    return scrubbed;
  }
}
