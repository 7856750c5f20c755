package io.skewbench.verdict.compare;

/** What fails a comparison whatever its benchmarks say. */
public sealed interface Objection {
  /** The side of that name stopped early. */
  record Partial(String side, String reason) implements Objection {}

  record NothingInCommon() implements Objection {}

  record NoStatementInCommon() implements Objection {}

  /** Two versions of a job give different results, in the way that is described. */
  record AnswersDiffer(String how) implements Objection {}
}
