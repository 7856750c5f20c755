package io.skewbench.core.answers;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run's answer against the reference.
 *
 * @param difference the first that was found; null if the answer is the same
 */
public record Judgement(
    @Nullable Difference difference, List<Omission> omissions, Examples examples) {
  public static Judgement wrong(Difference difference, Examples examples) {
    return new Judgement(difference, List.of(), examples);
  }

  public static Judgement sameBut(List<Omission> omissions) {
    return new Judgement(null, omissions, Examples.NONE);
  }

  public boolean same() {
    return difference == null;
  }
}
