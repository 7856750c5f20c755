package io.skewbench.verdict.claims;

import com.fasterxml.jackson.annotation.JsonValue;

/** What measurements say about a claim. Declared from the weakest objection to the strongest. */
public enum Standing {
  HOLDS("holds"),
  UNDECIDED("undecided"),
  DOES_NOT_HOLD("does not hold");

  private final String words;

  Standing(String words) {
    this.words = words;
  }

  @JsonValue
  public String words() {
    return words;
  }
}
