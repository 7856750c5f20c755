package io.skewbench.core.rewrites;

import java.util.List;
import java.util.Map;

/**
 * The user's script with one or more operators rewritten.
 *
 * @param name safe as a file name, and free of the user's data
 * @param sql the whole script, with its variables unfilled; it holds key values, which are the
 *     user's data
 * @param conf the settings that it needs on top of the user's own
 */
public record RewrittenScript(
    String name, String sql, Map<String, String> conf, List<Applied> changes) {
  /** A rewrite, and where its operator is in the user's own text. */
  public record Applied(RewriteKind kind, int statement, int line) {}
}
