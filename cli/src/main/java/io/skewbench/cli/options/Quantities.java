package io.skewbench.cli.options;

import io.skewbench.core.Refusal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times and percentages as options spell them. A refusal names the option. */
public final class Quantities {
  private static final Pattern TIME = Pattern.compile("(\\d{1,5})(s|m|min|h)");
  private static final Pattern PERCENT = Pattern.compile("(\\d{1,6}(?:\\.\\d*)?|\\.\\d+)%?");

  private Quantities() {}

  public static Duration time(String option, String text) {
    Matcher time = TIME.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!time.matches() || Long.parseLong(time.group(1)) == 0) {
      throw new Refusal(option + " '" + text + "' is not a time; write one like 90s, 20m or 2h");
    }
    long amount = Long.parseLong(time.group(1));
    return switch (time.group(2)) {
      case "s" -> Duration.ofSeconds(amount);
      case "h" -> Duration.ofHours(amount);
      default -> Duration.ofMinutes(amount);
    };
  }

  /** A percentage, as a fraction. */
  public static double fraction(String option, String text) {
    Matcher percent = PERCENT.matcher(text.strip());
    if (!percent.matches()) {
      throw new Refusal(option + " '" + text + "' is not a percentage; write one like 5 or 2.5");
    }
    return Double.parseDouble(percent.group(1)) / 100;
  }
}
