package io.skewbench.diagnosis.aqe;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The Spark that ran a query.
 *
 * @param version such as {@code 3.5.10}; one that cannot be read counts as the newest
 * @param conf the settings that were made, core and SQL; the rest are at their defaults
 */
public record SparkSetup(String version, Map<String, String> conf) {
  private static final Pattern RELEASE = Pattern.compile("(\\d{1,3})\\.(\\d{1,3})");

  boolean isBefore(int major, int minor) {
    Matcher release = RELEASE.matcher(version);
    return release.lookingAt()
        && Integer.parseInt(release.group(1)) * 1000 + Integer.parseInt(release.group(2))
            < major * 1000 + minor;
  }

  boolean isOn(String key, boolean byDefault) {
    return Boolean.parseBoolean(get(key, String.valueOf(byDefault)));
  }

  String get(String key, String byDefault) {
    return conf.getOrDefault(key, byDefault).strip();
  }
}
