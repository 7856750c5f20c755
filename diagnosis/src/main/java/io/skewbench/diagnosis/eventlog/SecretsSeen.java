package io.skewbench.diagnosis.eventlog;

import io.skewbench.core.secrets.Secrets;
import java.util.HashMap;
import java.util.Map;

/** The secrets among all the settings that a log has shown so far. */
final class SecretsSeen {
  private static final String RULE = "spark.redaction.regex";

  private final Map<String, String> latest = new HashMap<>();
  private final Map<String, String> secretSettings = new HashMap<>();
  private Secrets secrets = new Secrets(Map.of());

  /** Jobs repeat their settings, so only changed ones are tested. */
  void add(Map<String, String> settings) {
    String rule = settings.get(RULE);
    if (rule != null && !rule.equals(Secrets.REDACTED) && !rule.equals(latest.get(RULE))) {
      secretSettings.put(RULE, rule);
      secrets = new Secrets(secretSettings);
    }
    int known = secretSettings.size();
    settings.forEach(
        (key, value) -> {
          if (!value.equals(latest.put(key, value)) && secrets.isSecret(key, value)) {
            // A key of its own for each value, since jobs may give one setting several.
            secretSettings.put("secret " + value, value);
          }
        });
    if (secretSettings.size() > known) {
      secrets = new Secrets(secretSettings);
    }
  }

  Secrets secrets() {
    return secrets;
  }
}
