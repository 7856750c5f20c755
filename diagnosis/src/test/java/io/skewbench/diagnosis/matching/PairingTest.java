package io.skewbench.diagnosis.matching;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PairingTest {
  /** Letters are traits, and the length is the detail. */
  private static List<String> pairs(String base, String head) {
    return Pairing.of(
            List.of(base.split(" ")),
            List.of(head.split(" ")),
            word -> new Pairing.Identity(Set.copyOf(List.of(word.split(""))), word.length()))
        .stream()
        .map(pair -> pair.base() + "=" + pair.head())
        .toList();
  }

  @Test
  void theSameThingsPairInAnyOrder() {
    assertThat(pairs("abc abcc xyz", "xyz abcc abc"))
        .containsExactly("abc=abc", "abcc=abcc", "xyz=xyz");
  }

  @Test
  void aChangedThingPairsWithTheMostAlikeAndAStrangerWithNone() {
    assertThat(pairs("abxy abcd mno", "abce rst"))
        .containsExactly("abxy=null", "abcd=abce", "mno=null", "null=rst");
  }
}
