package io.skewbench.core.suites;

/**
 * How large a run is. The constants are lower case because JMH's {@code -p profile=} spells them.
 */
public enum Profile {
  /** Tiny; checks only, no verdict. */
  smoke(1, 1),
  quick(3, 5),
  /** Large data and the wide grid. */
  full(5, 5);

  private final int forks;
  private final int rounds;

  Profile(int forks, int rounds) {
    this.forks = forks;
    this.rounds = rounds;
  }

  public int forks() {
    return forks;
  }

  public int rounds() {
    return rounds;
  }

  /** The fewest warm-up runs of a variant in a fork: the one that checks its answer. */
  public int warmupRounds() {
    return pick(0, 1, 1);
  }

  public <T> T pick(T forSmoke, T forQuick, T forFull) {
    return switch (this) {
      case smoke -> forSmoke;
      case quick -> forQuick;
      case full -> forFull;
    };
  }
}
