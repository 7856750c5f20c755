package io.skewbench.core;

import java.util.Map;

/** {@code KEY=VALUE}, as options take it. */
public final class Assignment {
  private Assignment() {}

  /** A malformed one is not echoed, since it may be a secret. */
  public static Map.Entry<String, String> split(String option, String text) {
    int split = text.indexOf('=');
    if (split < 1) {
      throw new Refusal(
          option + " needs a name, an equals sign and a value, with no spaces between them");
    }
    return Map.entry(text.substring(0, split).strip(), text.substring(split + 1).strip());
  }
}
