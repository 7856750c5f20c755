package io.skewbench.spark.rewrites.query;

import io.skewbench.core.rewrites.OperatorKind;
import java.util.List;

/** A place in the text where rows are brought together by key. */
public interface Spot {
  OperatorKind kind();

  /** A word of the operator that other operators' rewrites leave standing. */
  Syntax anchor();

  /** The text that names its keys. */
  List<Syntax> keyText();

  /**
   * Counts its keys.
   *
   * @throws Hindered if they cannot be counted
   */
  boolean isSkewed();

  /**
   * The rewrites to consider if it is skewed, the likeliest first.
   *
   * @throws Hindered if none can apply
   */
  List<Rewrite> rewrites();
}
