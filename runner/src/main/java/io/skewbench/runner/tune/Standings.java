package io.skewbench.runner.tune;

import io.skewbench.core.suites.Variant;
import io.skewbench.verdict.race.Duel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a contest ended.
 *
 * @param running the candidates that stayed in the race to its end
 * @param bout the leader's duel on wall time
 * @param projected a duel on projected time, if it was won
 */
record Standings(
    List<Variant> running, @Nullable Bout bout, @Nullable Bout projected, boolean outOfTime) {
  static final Standings NONE = new Standings(List.of(), null, null, false);

  record Bout(Variant nominee, Duel duel) {
    boolean won() {
      return duel.won();
    }
  }
}
