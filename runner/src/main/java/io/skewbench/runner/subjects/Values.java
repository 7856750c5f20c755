package io.skewbench.runner.subjects;

import static java.util.stream.Collectors.joining;

import io.skewbench.core.Refusal;
import io.skewbench.core.metrics.Unit;
import io.skewbench.core.suites.Kind;
import io.skewbench.core.suites.ParamSpec;
import io.skewbench.datagen.keys.KeySpec;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the values typed for a parameter, and spells equal ones alike so that they run once. */
public final class Values {
  private Values() {}

  public static List<String> parse(ParamSpec param, String typed) {
    // A key distribution has commas of its own.
    String separator = param.kind() == Kind.KEYS ? ",(?=\\s*[a-zA-Z]+:)" : ",";
    return Stream.of(typed.split(separator, -1))
        .map(value -> canonical(param, value.strip()))
        .distinct()
        .toList();
  }

  public static KeySpec keys(String text) {
    try {
      return KeySpec.parse(text);
    } catch (IllegalArgumentException e) {
      throw new Refusal(String.valueOf(e.getMessage()), e);
    }
  }

  /** What a parameter accepts, in words. */
  public static String accepted(ParamSpec param) {
    Stream<String> open =
        switch (param.kind()) {
          case CHOICE -> Stream.empty();
          case SIZE -> Stream.of("a size such as 64k");
          case COUNT -> Stream.of("a whole number from 1");
          case NUMBER -> Stream.of("a number above 0");
          case KEYS -> Stream.of("uniform:N, zipf:N:EXPONENT, hot:N:KEY=SHARE,...");
        };
    return Stream.concat(param.choices().stream(), open).collect(joining(", "));
  }

  private static String canonical(ParamSpec param, String typed) {
    String value = typed.toLowerCase(Locale.ROOT);
    Optional<String> word =
        param.choices().stream()
            .filter(typed::equals)
            .findFirst()
            .or(() -> param.choices().stream().filter(typed::equalsIgnoreCase).findFirst());
    if (word.isPresent()) {
      return word.get();
    } else if (param.kind() == Kind.SIZE && value.matches("[1-9]\\d{0,8}([kmg]b?|b)")) {
      long bytes = Unit.parseBytes(value);
      return Unit.parseBytes(Unit.sizeSetting(bytes)) == bytes ? Unit.sizeSetting(bytes) : value;
    } else if (param.kind() == Kind.COUNT && value.matches("[1-9]\\d{0,8}")) {
      return value;
    } else if (param.kind() == Kind.NUMBER
        && value.matches("\\d{1,9}(\\.\\d{1,9})?")
        && Double.parseDouble(value) > 0) {
      return new BigDecimal(value).stripTrailingZeros().toPlainString();
    } else if (param.kind() == Kind.KEYS) {
      keys(value);
      return value.replace(',', '+');
    }
    throw new Refusal(
        "'" + value + "' is not a value of " + param.name() + "; choose from " + accepted(param));
  }
}
