package io.skewbench.views.document;

import java.util.Locale;

/** How a finding reads. Each has a sign of its own, so that colour is never the only cue. */
public enum Tone {
  GOOD("✓"),
  BAD("✕"),
  UNSURE("?"),
  NEUTRAL("=");

  private final String sign;

  Tone(String sign) {
    this.sign = sign;
  }

  public String sign() {
    return sign;
  }

  public String style() {
    return name().toLowerCase(Locale.ROOT);
  }
}
