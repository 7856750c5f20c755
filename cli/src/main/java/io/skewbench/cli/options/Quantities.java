package io.skewbench.cli.options;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** How options spell times, percentages, counts and expressions. */
public final class Quantities {
  private Quantities() {}

  /** Such as 90s, 20m or 2h. */
  public static final class Time implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      String plain = text.strip().toLowerCase(Locale.ROOT).replace("min", "m");
      require(plain.matches("0*[1-9]\\d{0,4}[smh]"), text, "a time; write one like 90s, 20m or 2h");
      return Duration.parse("PT" + plain);
    }
  }

  /** A percentage, as a fraction. */
  public static final class Percent implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      require(
          text.strip().matches("(\\d{1,6}(\\.\\d*)?|\\.\\d+)%?"),
          text,
          "a percentage; write one like 5 or 2.5");
      return Double.parseDouble(text.replace("%", "")) / 100;
    }
  }

  /** A number of forks, rounds or slots. */
  public static final class Count implements ITypeConverter<Integer> {
    public static final int MOST = 10_000;

    @Override
    public Integer convert(String text) {
      if (!text.matches("0*[1-9]\\d{0,4}") || Integer.parseInt(text) > MOST) {
        throw new TypeConversionException(
            text + " is out of range; give a number from 1 to " + MOST);
      }
      return Integer.valueOf(text);
    }
  }

  public static Pattern regex(String text) {
    try {
      return Pattern.compile(text);
    } catch (PatternSyntaxException e) {
      throw new TypeConversionException(
          "'" + text + "' is not a regular expression (" + e.getDescription() + ")");
    }
  }

  private static void require(boolean holds, String text, String what) {
    if (!holds) {
      throw new TypeConversionException("'" + text + "' is not " + what);
    }
  }
}
