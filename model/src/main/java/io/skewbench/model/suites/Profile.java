package io.skewbench.model.suites;

/**
 * How large a run is. The constants are lower case because JMH's {@code -p profile=} spells them.
 */
public enum Profile {
  /** Tiny; checks only, no verdict. */
  smoke(1, 1),
  quick(3, 5),
  /** Large data and the wide grid. */
  full(5, 5);

  /** A variant with a JVM to itself gets no warmth from the others. */
  public static final int ISOLATED_WARMUPS = 3;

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

  /** Untimed runs of each variant in a fork, after the one that checks its answer. */
  public int warmups(boolean isolated) {
    return this == smoke ? 0 : isolated ? ISOLATED_WARMUPS : 1;
  }

  public <T> T pick(T forSmoke, T forQuick, T forFull) {
    return switch (this) {
      case smoke -> forSmoke;
      case quick -> forQuick;
      case full -> forFull;
    };
  }
}
