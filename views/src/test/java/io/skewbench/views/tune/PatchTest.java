package io.skewbench.views.tune;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PatchTest {
  @Test
  void aPageGetsNoLiteralHoweverItIsWritten() {
    String after =
        "-- don't worry\nSELECT `it's 1`, c2 FROM t WHERE k IN ('O\\'Brien', 'two\nlines', \"quoted\", 77L, -1.5E-3D, X'0AFF', DATE '2027-01-02') AND d = '${day}'";
    assertThat(Patch.of("SELECT 1", after)).contains("Brien", "77L");
    assertThat(Patch.withoutLiterals("SELECT 1", after))
        .endsWith(
            "+-- don't worry\n+SELECT `it's 1`, c2 FROM t WHERE k IN ('?', '?', '?', ?, -?, X'?', DATE '?') AND d = '?'");
  }

  @Test
  void theSameTextHasNoDiff() {
    assertThat(Patch.of("SELECT 1\r\n", "SELECT 1\n")).isEmpty();
  }
}
