package io.skewbench.verdict.race;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * A nominee against the baseline, on fresh pairs of runs alone, until the gain is sure or plainly
 * absent.
 *
 * @param ratio the nominee's time over the baseline's
 * @param low with {@code high}, the range that allows for noise and for looking after every pair
 */
public record Duel(double ratio, double low, double high, int pairs) {
  static final int LEAST_PAIRS = 2;

  private static final int MOST_PAIRS = 9;
  private static final int LEAST_SHORT_PAIRS = 5;

  /** At each look. All the looks together call fewer than 1 in 20 equal candidates a winner. */
  private static final double FALSE_GAIN = 0.005;

  /**
   * What a few pairs' spread is drawn toward, with the weight of so many pairs: two can agree by
   * luck.
   */
  private static final double USUAL_SPREAD = 0.08;

  private static final int USUAL_WEIGHT = 2;

  /** The first pairs must allow for a busy machine, since they cannot yet show that it is quiet. */
  private static final double BUSY_SPREAD = 0.3;

  /** One JVM can favour one plan by about this much, which no number of its runs would show. */
  private static final double ONE_JVM = 0.025;

  /** A smaller gain is not sure after the most pairs, even on a quiet machine. */
  private static final double LEAST_SURE_GAIN = 0.1;

  /** Whether the gain is sure, and worth having. */
  public boolean won() {
    return high < 1 && ratio < Race.WORTH_HAVING;
  }

  /**
   * Empty if the nominee failed, or the budget allowed too few pairs.
   *
   * @param baselineMillis about how long the baseline takes
   */
  public static <C> Optional<Duel> fight(
      Track<C> track, C baseline, C nominee, double baselineMillis, int leastPairs) {
    int least =
        Math.max(leastPairs, baselineMillis < Race.SHORT_MILLIS ? LEAST_SHORT_PAIRS : LEAST_PAIRS);
    List<Double> logs = new ArrayList<>();
    Optional<Duel> duel = Optional.empty();
    while (logs.size() < mostPairs(leastPairs) && track.affords(2 * baselineMillis)) {
      double log = 0;
      for (C side :
          logs.size() % 2 == 0 ? List.of(baseline, nominee) : List.of(nominee, baseline)) {
        OptionalDouble millis = track.time(side, Double.POSITIVE_INFINITY);
        if (millis.isEmpty()) {
          return Optional.empty();
        }
        log += (side.equals(nominee) ? 1 : -1) * Math.log(millis.getAsDouble());
      }
      logs.add(log);
      duel = logs.size() < LEAST_PAIRS ? duel : Optional.of(of(logs));
      if (logs.size() >= least
          && duel.filter(sofar -> sofar.won() || sofar.hopeless(leastPairs)).isPresent()) {
        break;
      }
    }
    return duel;
  }

  /** Whether it is behind the pace at which the last pair could make the gain sure. */
  private boolean hopeless(int leastPairs) {
    return ratio
        >= Math.min(Race.WORTH_HAVING, 1 - LEAST_SURE_GAIN * pairs / mostPairs(leastPairs));
  }

  static int mostPairs(int leastPairs) {
    return Math.max(MOST_PAIRS, leastPairs);
  }

  private static Duel of(List<Double> logs) {
    int pairs = logs.size();
    double mean = logs.stream().mapToDouble(log -> log).average().orElseThrow();
    double squares = logs.stream().mapToDouble(log -> Math.pow(log - mean, 2)).sum();
    int freedom = pairs - 1 + USUAL_WEIGHT;
    double usual = Math.max(USUAL_SPREAD, BUSY_SPREAD / pairs);
    double variance = (squares + USUAL_WEIGHT * usual * usual) / freedom;
    double margin =
        TDistribution.of(freedom).inverseSurvivalProbability(FALSE_GAIN)
            * Math.sqrt(variance / pairs + ONE_JVM * ONE_JVM);
    return new Duel(Math.exp(mean), Math.exp(mean - margin), Math.exp(mean + margin), pairs);
  }
}
