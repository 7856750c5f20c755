package io.skewbench.diagnosis.plans;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The types of join, and which of their sides keeps its rows or can be cut into pieces. */
public enum JoinType {
  INNER,
  LEFT_OUTER,
  RIGHT_OUTER,
  FULL_OUTER,
  LEFT_SEMI,
  LEFT_ANTI,
  EXISTENCE;

  private static final Pattern NAMED =
      Pattern.compile(
          "(?:\\]|Left|Right), (Inner|Cross|LeftOuter|LeftSingle|LeftSemi|LeftAnti|RightOuter|FullOuter|ExistenceJoin)");

  /** A join whose description does not say counts as inner. */
  public static JoinType of(PlanNode join) {
    Matcher named = NAMED.matcher(join.simpleString());
    return switch (named.find() ? named.group(1) : "") {
      case "LeftOuter", "LeftSingle" -> LEFT_OUTER;
      case "RightOuter" -> RIGHT_OUTER;
      case "FullOuter" -> FULL_OUTER;
      case "LeftSemi" -> LEFT_SEMI;
      case "LeftAnti" -> LEFT_ANTI;
      case "ExistenceJoin" -> EXISTENCE;
      default -> INNER;
    };
  }

  /** Whether this side can be cut up while the other is copied, by AQE or by a broadcast. */
  public boolean canCut(boolean left) {
    return this == INNER
        || (left ? this != RIGHT_OUTER && this != FULL_OUTER : this == RIGHT_OUTER);
  }

  /** Whether this side's unmatched rows are kept, so that its NULL keys are shuffled too. */
  public boolean keepsUnmatched(boolean left) {
    return this == FULL_OUTER
        || (left ? this == LEFT_OUTER || this == LEFT_ANTI : this == RIGHT_OUTER);
  }

  /** Whether this side's columns are NULL where the other has no match. */
  boolean padsWithNulls(boolean left) {
    return this == FULL_OUTER || this == (left ? RIGHT_OUTER : LEFT_OUTER);
  }
}
