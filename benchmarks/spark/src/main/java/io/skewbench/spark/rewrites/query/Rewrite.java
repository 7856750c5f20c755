package io.skewbench.spark.rewrites.query;

import io.skewbench.core.rewrites.RewriteKind;
import java.util.Map;
import java.util.Optional;

/** One way to rewrite one operator: when it applies, and its text. */
public interface Rewrite {
  RewriteKind kind();

  /** Tells apart two rewrites of one kind. */
  default String name() {
    return kind().label();
  }

  /**
   * Changes that keep the answer for any data.
   *
   * @return empty if the operator's trouble is not the one that this rewrite cures
   * @throws Hindered if it is, but the rewrite would not be safe
   */
  Optional<Edits> edits();

  /** The settings that it needs. */
  default Map<String, String> conf() {
    return Map.of();
  }
}
