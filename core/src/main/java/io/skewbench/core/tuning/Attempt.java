package io.skewbench.core.tuning;

import io.skewbench.core.answers.Judgement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a candidate.
 *
 * @param rows returned or written
 * @param judgement null if its answer was not looked at
 * @param dropout null if it ran to its end
 */
public record Attempt(
    double millis,
    long rows,
    List<StatementTime> statements,
    @Nullable Judgement judgement,
    @Nullable Dropout dropout) {
  public static Attempt ended(Dropout dropout) {
    return new Attempt(0, 0, List.of(), null, dropout);
  }
}
