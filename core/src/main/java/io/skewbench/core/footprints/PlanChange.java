package io.skewbench.core.footprints;

/**
 * Something that one side's plan has and the other's lacks.
 *
 * @param subject the columns or the operator concerned, never a value; may be empty
 * @param added whether it is HEAD that has it
 */
public record PlanChange(Feature feature, String subject, boolean added) {
  /** The likeliest causes of a regression first. */
  public enum Feature {
    ADAPTIVE,
    /** A join that broadcasts on the side that has this, and shuffles on the other. */
    JOIN_METHOD,
    SPLIT,
    FILTER,
    SHUFFLED_JOIN,
    BROADCAST,
    SHUFFLE,
    COLUMN,
    OPERATOR
  }
}
